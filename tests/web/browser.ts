// Drives build/hp32.html in a real browser, from the disk, as a reader would open it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser, type BrowserContext, type Page } from "puppeteer-core";
import { root } from "./project.ts";

export type BrowserName = "chromium" | "firefox";

/** `HP32_BROWSERS=chromium` leaves Firefox out. */
export const browsers = (process.env.HP32_BROWSERS ?? "chromium firefox").split(
  " ",
) as BrowserName[];

export const sizes = {
  phone: { width: 360, height: 740 },
  desktop: { width: 1366, height: 860 },
};

export const pagePath = join(root, "build/hp32.html");
export const address = pathToFileURL(pagePath).href;

function programNamed(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  assert(found, `${names[0]} is not on the PATH`);
  return found;
}

export function launch(name: BrowserName): Promise<Browser> {
  if (name === "firefox") {
    return puppeteer.launch({
      browser: name,
      executablePath: programNamed("firefox-esr", "firefox"),
    });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  // Chromium does not start as root with its sandbox.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: programNamed("chromium", "google-chrome"), args });
}

const running = new Map<BrowserName, Promise<Browser>>();

/** All the tests share one of each browser. Call this once, where they are gathered. */
export function closeBrowsersAtEnd(): void {
  after(() => Promise.all([...running.values()].map(async (browser) => (await browser).close())));
}

export interface TabOptions {
  size?: keyof typeof sizes;
  /** What follows `#`. */
  link?: string;
  /** Runs in the page before its own scripts. */
  before?: () => void;
}

/** Someone with a browser profile of their own, whose tabs share its storage. */
export class Visitor {
  /** Uncaught errors, refusals by the content security policy, and requests to a network. */
  readonly faults: string[] = [];
  /** The answer to the browser's own questions. */
  confirms = true;

  constructor(private readonly context: BrowserContext) {}

  /** Gives the tab once its display is there. */
  async open({ size = "desktop", link, before }: TabOptions = {}): Promise<Page> {
    const page = await this.context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) this.faults.push(`asked for ${request.url()}`);
    });
    page.on("dialog", (dialog) => {
      if (dialog.type() === "alert") this.faults.push(`a script said ${dialog.message()}`);
      const isRefused = dialog.type() === "confirm" && !this.confirms;
      (isRefused ? dialog.dismiss() : dialog.accept()).catch(() => {});
    });
    await page.setViewport(sizes[size]);
    if (before) await page.evaluateOnNewDocument(before);
    await page.goto(link === undefined ? address : `${address}#${link}`);
    await page.waitForSelector("#display");
    return page;
  }
}

/** Runs `test` with empty storage, and fails if a page has had a fault. */
export async function visit(name: BrowserName, test: (visitor: Visitor) => Promise<void>) {
  const browser = running.get(name) ?? launch(name);
  running.set(name, browser);
  const context = await (await browser).createBrowserContext();
  const visitor = new Visitor(context);
  try {
    await test(visitor);
    assert.deepEqual(visitor.faults, []);
  } finally {
    await context.close();
  }
}

export function textOf(page: Page, selector: string): Promise<string> {
  return page.$eval(selector, (element) => element.textContent ?? "");
}

async function expectText(page: Page, selector: string, text: string, isWhole: boolean) {
  const hasText = (selector: string, text: string, isWhole: boolean) => {
    const element = document.querySelector<HTMLElement>(selector);
    return isWhole ? element?.textContent === text : element?.innerText.includes(text);
  };
  await page.waitForFunction(hasText, { polling: 20 }, selector, text, isWhole).catch(async () => {
    const found = await page.$eval(selector, (element) => (element as HTMLElement).innerText);
    assert.fail(`expected "${text}" in ${selector}, which has "${found.slice(0, 2000)}"`);
  });
}

/** Waits until the display is exactly `text`. */
export function expectDisplay(page: Page, text: string): Promise<void> {
  return expectText(page, "#display", text, true);
}

/** Waits until `text` is on show. */
export function expectToRead(page: Page, text: string, selector = "body"): Promise<void> {
  return expectText(page, selector, text, false);
}

/** As when a link to the same page is clicked. */
export async function followLink(page: Page, link: string): Promise<void> {
  await page.evaluate((fragment) => {
    location.hash = fragment;
  }, link);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.waitForSelector("#display");
}
