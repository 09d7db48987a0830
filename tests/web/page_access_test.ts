import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "puppeteer-core";
import { expectToRead, visit } from "./browser.ts";
import { click, drop } from "./page_helpers.ts";

/** Once `selector` is there, the view has no violation and is no wider than the window. */
async function audit(page: Page, selector: string) {
  await page.waitForSelector(selector);
  const faults = await page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ["violations"],
    });
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
  });
  assert.deepEqual(faults, [], `${selector}: ${faults}`);
}

const listing = "A title\n\nLBL A\nINPUT X ; a number\nXEQ F\nRTN\nLBL F\nRCL X\nx²\n2\n-\nRTN\n";

for (const [size, theme] of [
  ["phone", "dark"],
  ["desktop", "light"],
] as const) {
  test(`axe-core finds no violation in any view: ${size}, ${theme}`, () =>
    visit("chromium", async (visitor) => {
      const link = `listing=${encodeURIComponent(listing)}&keys=FN=%20F%20SOLVE%20X`;
      const page = await visitor.open({ size, link });
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
      await page.evaluate(axe.source);
      const auditDialog = async (button: string, selector = "dialog[open]") => {
        await click(page, button);
        await audit(page, selector);
        await click(page, "Close");
        await page.waitForSelector("dialog", { hidden: true });
      };

      await audit(page, ".plot");
      for (const button of ["HP-32SII", "Enlarge", "Open", "Share", "Memory"])
        await auditDialog(button);
      await click(page, "Help");
      await page.type("dialog input", "flags");
      await expectToRead(page, "FS?", ".topics");
      await audit(page, ".topics");
      await click(page, "Close");

      await click(page, "Write");
      await audit(page, ".editor .size");
      await auditDialog("Shrink", ".savings li");
      await auditDialog("Save");

      await click(page, "Read");
      await audit(page, ".drop");
      await drop(page, "root.txt", listing);
      await audit(page, ".checksums");
      await click(page, "The page");
      await audit(page, ".fates");
      await click(page, "Keying sheet");
      await audit(page, ".sheet");

      await click(page, "Hanoi");
      await click(page, "move");
      await audit(page, ".slots .used");
    }));
}
