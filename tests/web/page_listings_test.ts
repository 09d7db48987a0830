import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "puppeteer-core";
import { browsers, expectDisplay, expectToRead, visit } from "./browser.ts";
import { click, drop, paste } from "./page_helpers.ts";
import { root } from "./project.ts";

const hanoi = readFileSync(join(root, "programs/hanoi.hp32"), "utf8");
const markup = "<img src=x onerror=alert(1)>";

async function rewrite(page: Page, text: string) {
  await page.focus(".editor textarea");
  await page.$eval(".editor textarea", (field) => field.select());
  await page.keyboard.type(text);
}

for (const name of browsers) {
  test(`${name}: the reader checks a page, finds a slip and runs it on a scratch calculator`, () =>
    visit(name, async (visitor) => {
      const page = await visitor.open();
      await page.keyboard.type("42\n");
      await paste(page, hanoi);
      await expectToRead(page, "its 9 checksums match");
      await expectToRead(page, "118.5\t48EB\t48EB", ".checksums");
      await page.type('[aria-label="Your checksum for C"]', "a934");
      await expectToRead(page, "STO+ I was keyed instead of STO+ i");
      await click(page, "Run H");
      await expectDisplay(page, "A?0.0000");
      await click(page, "Back to my calculator");
      await expectDisplay(page, "42.0000");

      await drop(page, `${markup}.txt`, `LBL H\nx² ; ${markup}\nRTN\n`);
      await expectToRead(page, `${markup}.txt`);
      await click(page, "The page");
      await expectToRead(page, `x² ; ${markup}`, ".fates");
      await click(page, "Add to my calculator");
      await click(page, "Give the new routines other labels");
      await expectToRead(page, "LBL H is now LBL");
      await click(page, "OK");
      await page.waitForSelector("dialog", { hidden: true });
      await click(page, "Calculator");
      await expectToRead(page, "207.0 bytes");
      assert.equal(await page.$("img"), null);
    }));

  test(`${name}: the editor checks as it is typed, and the debugger goes both ways`, () =>
    visit(name, async (visitor) => {
      const page = await visitor.open();
      await click(page, "Write");
      await expectToRead(page, "15.0 0194");
      await rewrite(page, "LBL A\nINPUT X\nSQRTT\n2\n*\nRTN");
      await expectToRead(page, "SQRTT", ".check-pane");
      await rewrite(page, "LBL A\nINPUT X\nSQRT\n2\n*\nRTN");
      await expectToRead(page, "Listing · 9.0 bytes");
      await click(page, "Breakpoint at A05");
      await page.waitForSelector('.margin[aria-pressed="true"]');

      await page.select('[aria-label="Start at a label"]', "A");
      await click(page, "Run to a breakpoint");
      await page.waitForSelector(".value input");
      await page.keyboard.type("49\n");
      await expectToRead(page, "Stopped at a breakpoint.");
      await expectToRead(page, "7", ".level-Y");
      await click(page, "Step back over");
      await expectToRead(page, "7", ".level-X");
      await page.focus(".timeline");
      await page.keyboard.press("ArrowLeft");
      await expectToRead(page, "49", ".level-X");

      await click(page, "Clear breakpoints");
      await click(page, "Calculator");
      await page.keyboard.type("XEQ A 16 \\");
      await expectDisplay(page, "8.0000");
      await click(page, "Write");
      await click(page, "Heat");
      await expectToRead(page, "Peak memory: 17.0 of 390 bytes");
    }));
}

test("the editor follows lines that are keyed later, and owns up to an edit that does not load", () =>
  visit("chromium", async (visitor) => {
    const page = await visitor.open({ size: "phone" });
    await click(page, "Write");
    await page.waitForSelector(".editor");
    await rewrite(page, "lbl a\nsqrt");
    await click(page, "Calculator");
    await expectToRead(page, "Program · 3.0 bytes");
    await page.keyboard.type("save ");
    await page.waitForFunction(() =>
      document.querySelector<HTMLTextAreaElement>("dialog textarea")?.value.includes("A02 SQRT"),
    );
    await click(page, "Close");
    await page.waitForSelector("dialog", { hidden: true });
    await page.keyboard.type("gto a prgm cos prgm ");
    await expectToRead(page, "Program · 4.5 bytes");
    await click(page, "Write");
    await expectToRead(page, "COS", ".editor");

    await rewrite(page, "LBL A\nSQRTT");
    await click(page, "Calculator");
    await expectToRead(page, "the calculator still has the old program");
    await click(page, "Back to the editor");
    await click(page, "Discard the edits");
    await expectToRead(page, "COS", ".editor");
  }));
