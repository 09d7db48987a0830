import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hasGlyph } from "../../keypad/web/src/ui/calculator/dot_font.ts";
import { browsers, expectDisplay, expectToRead, visit } from "./browser.ts";
import { click, paste, press } from "./page_helpers.ts";
import { root } from "./project.ts";

/** Three discs from peg 1 to peg 3, as Niessen's program shows them. */
const halts = ["13", "12", "32", "13", "21", "23", "13"].flatMap(([from, to]) => [
  `S=${from}.0000`,
  `T=${to}.0000`,
]);

for (const name of browsers) {
  test(`${name}: Hanoi is solved by clicks on a phone, whose keys are 44 pixels`, () =>
    visit(name, async (visitor) => {
      const page = await visitor.open({ size: "phone" });
      const boxes = await page.$$eval(".key", (keys) =>
        keys.map((key) => key.getBoundingClientRect().toJSON() as DOMRect),
      );
      assert.equal(boxes.length, 37);
      for (const { width, height, right, bottom } of boxes)
        assert(width >= 44 && height >= 44 && right <= 360 && bottom <= 740);

      await page.tap('.key[data-key="XEQ"]');
      await press(page, "RCL");
      for (const [prompt, value] of Object.entries({ A: "3", B: "1", C: "3" })) {
        await expectDisplay(page, `${prompt}?0.0000`);
        await press(page, value, "R/S");
      }
      for (const halt of halts) {
        await expectDisplay(page, halt);
        await press(page, "R/S");
      }
      await expectDisplay(page, "Z=7.0000");
      await expectToRead(page, "move 7 of 7");
    }));

  test(`${name}: Hanoi is solved by typing, with completion and undo, and then watched`, () =>
    visit(name, async (visitor) => {
      const page = await visitor.open();
      await page.keyboard.type("xeq h 3 \\1 \\3 \\");
      for (const halt of halts) {
        await expectDisplay(page, halt);
        await page.keyboard.type("\\");
      }
      await expectDisplay(page, "Z=7.0000");

      // Enter must not press again the key that was clicked.
      await press(page, "9");
      await page.keyboard.type("\nsqr\t\n");
      await expectDisplay(page, "3.0000");
      await click(page, "Undo");
      await expectDisplay(page, "9.0000");

      await click(page, "Hanoi");
      await click(page, "More discs");
      await click(page, "Go to the end");
      await expectToRead(page, "move 15 of 15");
      await page.waitForSelector('.tower[aria-label$="Peg 3: 4, 3, 2, 1."]');
    }));
}

test("typed words and links bring up the page's own views, and a refused paste opens under Read", () =>
  visit("chromium", async (visitor) => {
    const page = await visitor.open({ link: "open=quadratic&keys=LBL%20A%0ASQRTT%0ARTN" });
    await expectToRead(page, "No program was taken");
    await page.keyboard.type("save ");
    await expectToRead(page, "Save the program", "dialog");
    await click(page, "Close");
    await click(page, "Calculator");
    await page.keyboard.type("quit ");
    await expectToRead(page, "close the tab");
    await paste(page, "2 3 +\n4 *");
    await expectDisplay(page, "20.0000");
    await paste(page, "LBL B\nCOSS\nRTN");
    await expectToRead(page, "COSS", ".fates");
  }));

test("the dot font has ASCII, and every character of the instructions and menus", () => {
  const files = ["instructions/table.h", "calculator/keyboard/menus.cpp"];
  for (const name of readdirSync(join(root, "emulator/calculator/display")))
    files.push(`calculator/display/${name}`);
  const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  const strings = files.flatMap(
    (file) => readFileSync(join(root, "emulator", file), "utf8").match(/"[^"\n]*"/g) ?? [],
  );
  const characters = new Set([...ascii, ...(strings.join("").match(/\P{M}\p{M}*/gu) ?? [])]);
  assert(characters.has("Σ") && characters.has("x̄"));
  assert.deepEqual(
    [...characters].filter((character) => !hasGlyph(character)),
    [],
  );
});
