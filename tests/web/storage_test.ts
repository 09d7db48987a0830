import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import type { Page } from "puppeteer-core";
import { browsers, expectDisplay, expectToRead, followLink, reload, visit } from "./browser.ts";
import { native } from "./project.ts";

const folder = mkdtempSync(join(tmpdir(), "hp32-web-"));
after(() => rmSync(folder, { recursive: true }));

function stored(page: Page): Promise<string> {
  return page.evaluate(() => localStorage.getItem("hp32 memory") ?? "");
}

/** What the native program finds in A, in the memory that the browser holds. */
async function storedA(page: Page): Promise<string> {
  const file = join(folder, "memory");
  writeFileSync(file, await stored(page));
  return native(["keys", "--state", file], "RCL A").toString().trim();
}

async function storeInA(page: Page, value: number): Promise<void> {
  await page.bringToFront();
  await page.keyboard.type(` ${value} sto a`);
  await expectDisplay(page, `${value}.0000`);
  // Memory follows the frame, so by the next frame it has been written.
  await page.keyboard.type(" 1");
  await expectDisplay(page, "1_");
}

async function press(page: Page, label: string): Promise<void> {
  const button = await page.waitForSelector(`::-p-xpath(//button[normalize-space()="${label}"])`);
  await button?.click();
}

describe("continuous memory", () => {
  for (const name of browsers) {
    test(`in ${name} lasts, is the terminal's, and is safe from a second tab`, () =>
      visit(name, async (visitor) => {
        const first = await visitor.open({ size: "phone" });
        await storeInA(first, 42);
        await reload(first);
        await expectDisplay(first, "1.0000");
        assert.equal(await storedA(first), "42.0000");

        const second = await visitor.open({ size: "phone" });
        await expectToRead(second, "Another tab has your memory");
        await storeInA(second, 7);
        assert.equal(await storedA(second), "42.0000");
        await storeInA(first, 43);
        await first.close();
        await storeInA(second, 8);
        assert.equal(await storedA(second), "43.0000");
      }));
  }

  test("passes to an untouched copy when the first tab closes, and a link loses nothing", () =>
    visit("chromium", async (visitor) => {
      const first = await visitor.open({ size: "phone" });
      const second = await visitor.open({ size: "phone" });
      await storeInA(first, 5);
      await first.close();
      await expectDisplay(second, "1.0000");
      await followLink(second, "keys=9%20STO%20A");
      await expectDisplay(second, "9.0000");
      await second.keyboard.type(" prgm sin ");
      await expectDisplay(second, "01 SIN");
      visitor.confirms = false;
      await press(second, "Back to my calculator");
      await second.keyboard.type("cos ");
      await expectDisplay(second, "02 COS");
      visitor.confirms = true;
      await press(second, "Back to my calculator");
      await expectDisplay(second, "1.0000");
      assert.equal(await storedA(second), "5.0000");
      await storeInA(second, 6);
      assert.equal(await storedA(second), "6.0000");
    }));

  test("is not written over a second tab's where there are no locks", () =>
    visit("chromium", async (visitor) => {
      const before = () => Object.defineProperty(navigator, "locks", { value: undefined });
      const first = await visitor.open({ size: "phone", before });
      const second = await visitor.open({ size: "phone", before });
      await storeInA(second, 2);
      await storeInA(first, 3);
      await expectToRead(first, "Another tab has your memory");
      assert.equal(await storedA(first), "2.0000");
    }));

  test("that is damaged is left alone until it is discarded", () =>
    visit("chromium", async (visitor) => {
      const page = await visitor.open({ size: "phone" });
      await storeInA(page, 4);
      const cut = (await stored(page)).slice(0, 400);
      await page.evaluate((text) => localStorage.setItem("hp32 memory", text), cut);
      await reload(page);
      await expectToRead(page, "The stored memory cannot be read");
      await storeInA(page, 5);
      assert.equal(await stored(page), cut);
      await press(page, "Discard it");
      await press(page, "Yes, discard it for good");
      await page.waitForFunction((text) => localStorage.getItem("hp32 memory") !== text, {}, cut);
      assert.equal(await storedA(page), "5.0000");
    }));

  test("says when storage is full, and goes on when there is room", () =>
    visit("chromium", async (visitor) => {
      const page = await visitor.open({ size: "phone" });
      await page.evaluate(() => {
        for (let size = 1 << 22, count = 0; size >= 1; ) {
          try {
            localStorage.setItem(`${count++}`, "x".repeat(size));
          } catch {
            size >>= 1;
          }
        }
      });
      await page.keyboard.type("pi sto a sto b ");
      await expectToRead(page, "storage is full");
      assert.equal(await storedA(page), "0.0000");
      await page.evaluate(() => localStorage.removeItem("0"));
      await storeInA(page, 6);
      assert.equal(await storedA(page), "6.0000");
    }));

  test("says when storage is blocked, and still calculates", () =>
    visit("chromium", async (visitor) => {
      const before = () =>
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        });
      const page = await visitor.open({ size: "phone", before });
      await expectToRead(page, "does not let this page store");
      await storeInA(page, 3);
    }));

  test("imports the terminal's file, and refuses one that is damaged or huge", () =>
    visit("chromium", async (visitor) => {
      const page = await visitor.open({ size: "phone" });
      const file = join(folder, "import");
      const importFile = async () => {
        await press(page, "Memory");
        const [chooser] = await Promise.all([
          page.waitForFileChooser(),
          press(page, "Import memory"),
        ]);
        await chooser.accept([file]);
      };
      native(["keys", "--state", file], "77 STO A");
      await importFile();
      await expectDisplay(page, "77.0000");
      writeFileSync(file, readFileSync(file).subarray(0, 100));
      await importFile();
      await expectToRead(page, "Not imported");
      await press(page, "OK");
      await page.waitForSelector("dialog[open]", { hidden: true });
      truncateSync(file, 17 << 20);
      await importFile();
      await expectToRead(page, "over the limit of 16 MiB");
      assert.equal(await storedA(page), "77.0000");
    }));
});
