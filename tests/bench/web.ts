// Times the page in Chromium. Arguments: workloads, as NAME:LABEL.

import { statSync } from "node:fs";
import type { Browser, Page } from "puppeteer-core";
import { address, launch, pagePath, sizes } from "../web/browser.ts";
import { native, projectFile } from "../web/project.ts";

const runs = 5;

async function best(measure: () => Promise<number> | number): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure());
  return Math.min(...times);
}

/** Runs in the page. `shown(text)` gives the time at which the display is next `text`. */
function watchDisplay(): void {
  const shown = (text: string) =>
    new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.getElementById("display")?.textContent !== text) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  Object.assign(window, { shown, usable: shown("0.0000") });
}

declare const shown: (text: string) => Promise<number>;
declare const usable: Promise<number>;

/** In a new profile each time, so that no compiled code is cached. */
async function inPage<Result>(
  browser: Browser,
  listing: string,
  use: (page: Page) => Promise<Result>,
) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport(sizes.desktop);
  await page.evaluateOnNewDocument(watchDisplay);
  await page.goto(
    listing ? `${address}#model=expanded&listing=${encodeURIComponent(listing)}` : address,
  );
  await page.evaluate(() => usable);
  const result = await use(page);
  await context.close();
  return result;
}

/** From a key, or the paste of a longer text, until the display is `display`. */
function timeOf(page: Page, input: string, display: string): Promise<number> {
  return page.evaluate(
    async (input, display) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", input);
      const end = shown(display);
      const start = performance.now();
      document.body.dispatchEvent(
        input.includes(" ")
          ? new ClipboardEvent("paste", { clipboardData, bubbles: true })
          : new KeyboardEvent("keydown", { key: input, bubbles: true }),
      );
      return (await end) - start;
    },
    input,
    display,
  );
}

async function medianKey(page: Page): Promise<number> {
  const times = [];
  for (let count = 0; count < 21; count++) {
    times.push(await timeOf(page, "7", "7_"));
    await timeOf(page, "Escape", "0.0000");
  }
  return times.sort((a, b) => a - b)[10] ?? 0;
}

async function interruption(page: Page): Promise<number> {
  await timeOf(page, "XEQ A", "RUNNING");
  await new Promise((resolve) => setTimeout(resolve, 200));
  return timeOf(page, "Escape", "0.0000");
}

function nativeTime(file: string, keys: string): number {
  const start = performance.now();
  native(["keys", "--model", "expanded", "--load", file], keys);
  return performance.now() - start;
}

async function printSpeed(browser: Browser, name: string, label: string): Promise<void> {
  const file = `tests/bench/workloads/${name}.hp32`;
  const script = (times: number) => `${`XEQ ${label} `.repeat(times)}PI + SCI 8`;
  // Enough runs for a fifth of a second, beside which a frame does not count.
  const once = (await best(() => nativeTime(file, script(3)) - nativeTime(file, script(1)))) / 2;
  const keys = script(Math.ceil(200 / Math.max(once, 0.5)));
  const display = native(["keys", "--model", "expanded", "--load", file], keys).toString().trim();
  const own = await best(() => nativeTime(file, keys));
  const page = await inPage(browser, projectFile(file), (page) =>
    best(async () => {
      const time = await timeOf(page, keys, display);
      await timeOf(page, "FIX 4 CLx", "0.0000");
      return time;
    }),
  );
  console.log(`| ${name} | ${own.toFixed(0)} | ${page.toFixed(0)} | ${(own / page).toFixed(2)} |`);
}

async function main(): Promise<void> {
  const browser = await launch("chromium");
  const row = (name: string, figure: number, unit: string, target: number) =>
    console.log(`| ${name} | ${figure.toFixed(0)} ${unit} | ${target} ${unit} |`);
  const long = `LBL A\n${"1\n+\n".repeat(4999)}RTN`;
  const endless = "LBL A\n0\nSIN\nGTO A";
  console.log("| The page | Measured | Target |\n|---|---|---|");
  row("size", statSync(pagePath).size / 1000, "kB", 700);
  const opening = () => inPage(browser, "", (page) => page.evaluate(() => usable));
  row("opening to the first display", await best(opening), "ms", 150);
  row("key to display", await inPage(browser, "", medianKey), "ms", 16);
  row("key to display, 10,000 lines", await inPage(browser, long, medianKey), "ms", 16);
  row(
    "interrupting a run",
    await inPage(browser, endless, (page) => best(() => interruption(page))),
    "ms",
    50,
  );
  console.log("\n| Program | Native, ms | Page, ms | Share of native speed |\n|---|---|---|---|");
  for (const workload of process.argv.slice(2)) {
    const [name = "", label = ""] = workload.split(":");
    await printSpeed(browser, name, label);
  }
  await browser.close();
}

void main();
