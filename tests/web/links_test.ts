import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { readLink, writeLink } from "../../keypad/web/src/engine/links.ts";
import { fromText, toText } from "../../keypad/web/src/engine/packing.ts";
import { browsers, expectDisplay, expectToRead, followLink, visit } from "./browser.ts";
import { projectFile } from "./project.ts";

const gzipped = (text: string) => `gzip=${gzipSync(text).toString("base64url")}`;

describe("a link", () => {
  test("gives back what was shared, whether short or long", async () => {
    const keys = "2 3 + 50 % (i) & = # ∫ .";
    for (const text of ["LBL A ; x² & 100% #1", projectFile("programs/hanoi.hp32")]) {
      const fragment = await writeLink({ listing: text, model: "32s", keys });
      assert.match(fragment, /^[\w%&=.~-]+$/);
      assert.deepEqual(await readLink(fragment), { model: "32s", keys, text });
    }
  });

  test("keeps a + and an = that were typed into it", async () => {
    assert.equal((await readLink("keys=2%203%20+%20x=0?")).keys, "2 3 + x=0?");
  });

  test("that is wrong or huge is refused with the cause", async () => {
    const whole = gzipped(projectFile("programs/hanoi.hp32"));
    for (const [fragment, cause] of [
      ["top", /“top” is none of/],
      ["key=1", /“key” is none of/],
      ["keys=1&keys=2", /keys= twice/],
      ["keys=50%", /badly encoded/],
      ["open=hanoi&listing=LBL%20A", /more than one program/],
      [whole.slice(0, -12), /cut short/],
      ["gzip=!", /damaged/],
      [gzipped(" ".repeat(20 << 20)), /limit of 4 MiB/],
      [`keys=${"1".repeat(1_000_000)}`, /over a million/],
    ] as const) {
      await assert.rejects(readLink(fragment), cause);
    }
    await assert.rejects(writeLink({ listing: randomBytes(800_000).toString("hex") }), /too long/);
  });

  for (const name of browsers) {
    test(`opens in ${name}, and never touches the reader's memory`, () =>
      visit(name, async (visitor) => {
        const page = await visitor.open({ size: "phone", link: "open=hanoi&keys=XEQ%20H" });
        await expectDisplay(page, "A?0.0000");
        for (const [link, display] of [
          ["keys=2%203%20+", "5.0000"],
          ["listing=LBL%20A%0Ax%C2%B2%0ARTN&keys=7%20XEQ%20A", "49.0000"],
          [`keys=8%20XEQ%20A&${gzipped("LBL A\nx²\nRTN")}`, "64.0000"],
          ["model=33s&keys=3%20x%5E3", "27.0000"],
        ] as const) {
          await followLink(page, link);
          await expectDisplay(page, display);
        }
        for (const [link, message] of [
          ["open=nothing", "No program is shipped as nothing"],
          ["model=41c", "There is no model 41c"],
          ["listing=LBL%20A%0ASQTR", "did you mean SQRT?"],
          ["keys=50%", "badly encoded"],
          ["keys=SQTR", "SQTR"],
        ] as const) {
          await followLink(page, link);
          await expectToRead(page, message);
        }
        assert.equal(await page.evaluate(() => localStorage.length), 0);
      }));
  }
});

test("packed bytes come back whole, and have nothing that HTML would change", () => {
  const every = Uint8Array.from({ length: 1024 }, (_, at) => (at * at + (at >> 2)) % 256);
  const samples = [every, new Uint8Array(300), new Uint8Array(300).fill(255)];
  for (const bytes of [...samples, ...[0, 1, 2, 3].map((size) => every.subarray(0, size))]) {
    const text = toText(bytes);
    assert(![...text].some((character) => "\0\r<".includes(character) || character > "\x7F"));
    assert(text.length < bytes.length * 1.15 + 4);
    assert.deepEqual(fromText(text), bytes);
  }
});
