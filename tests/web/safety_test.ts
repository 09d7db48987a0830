import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import type { Views } from "../../keypad/web/src/engine/protocol.ts";
import { browsers, expectDisplay, expectToRead, followLink, pagePath, visit } from "./browser.ts";
import { click } from "./page_helpers.ts";
import { loadCore } from "./project.ts";

const markup = `</script><img id="injected" src="x" onerror="alert(1)">`;

describe("the page", () => {
  for (const name of browsers) {
    test(`in ${name} stops an endless loop, and shows markup as text`, () =>
      visit(name, async (visitor) => {
        const listing = encodeURIComponent(`LBL A ; ${markup}\n5\nGTO A`);
        const page = await visitor.open({ link: `listing=${listing}&keys=5%20XEQ%20A` });
        await expectDisplay(page, "RUNNING");
        await page.keyboard.press("Escape");
        await expectDisplay(page, "5.0000");
        await page.keyboard.type("\\");
        await expectDisplay(page, "RUNNING");
        await page.keyboard.type("\\");
        await expectDisplay(page, "5.0000");

        await page.keyboard.type("prgm ");
        await expectToRead(page, markup);
        assert.equal(await page.$("#injected"), null);
        await followLink(page, `open=${encodeURIComponent(`<i id="injected">`)}`);
        await expectToRead(page, `<i id="injected">`);
        assert.equal(await page.$("#injected"), null);
      }));
  }

  test("goes back to the reader's own calculator when a worker fails", () =>
    visit("chromium", async (visitor) => {
      // A query that a worker does not know makes it fail, as a trap in the module would.
      const before = () => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (query) {
          const isFatal = typeof query === "object" && /crash|"#"/.test(JSON.stringify(query));
          post.call(this, isFatal ? { ...query, name: "none" } : query);
        };
      };
      const page = await visitor.open({ link: "keys=crash", before });
      const expectRecovery = async (display: string) => {
        await expectToRead(page, "The calculator has stopped");
        await click(page, "OK");
        await page.waitForSelector("dialog", { hidden: true });
        await expectDisplay(page, display);
      };
      await expectRecovery("0.0000");
      await page.keyboard.type("6\n7*");
      await expectDisplay(page, "42.0000");
      await followLink(page, "keys=crash");
      await expectRecovery("42.0000");
      await page.keyboard.type("#");
      await expectRecovery("42.0000");
      assert.equal(await page.$(".banner"), null);
    }));

  test("is all ASCII, so that it opens whatever encoding its host names", () => {
    assert(readFileSync(pagePath).every((byte) => byte < 128));
  });

  test("has a policy that allows no network and no other script, before anything that it governs", () => {
    const html = readFileSync(pagePath, "utf8");
    const policy = /<meta http-equiv="Content-Security-Policy" content="([^"]+)">/.exec(html);
    assert(policy?.[1]?.startsWith("default-src 'none';"));
    assert(policy && policy.index < html.search(/<(script|style|link)/));
    const sources = policy[1]?.split("; ").flatMap((rule) => rule.split(" ").slice(1)) ?? [];
    for (const source of sources)
      assert.match(source, /^('(none|wasm-unsafe-eval|sha256-.*)'|blob:|data:)$/);
  });
});

describe("the module", () => {
  test("answers text that is no listing, however deep, long or ill-formed", async () => {
    const core = await loadCore();
    for (const text of [
      "<div>".repeat(20_000),
      `LBL A\nEQN: ${"(".repeat(20_000)}`,
      `LBL A\nEQN: ${"-".repeat(20_000)}1`,
      "\ud800",
      Uint8Array.from({ length: 5000 }, (_, at) => at * at),
      new Uint8Array(17 << 20).fill(65),
    ]) {
      const { result, diagnostics } = core.call("check", { text, got: ["\ud800"] });
      assert.equal(result, null);
      assert(diagnostics.some(({ severity }) => severity === "error"));
    }
  });

  test("takes any numbers in any action, and still calculates", async () => {
    const core = await loadCore();
    core.send("open_link", { open: "hanoi" });
    const wanted = { registers: true, tape: true, plot: true, debugger: true };
    const types = `press answer goal seek toggle_breakpoint play change_pace step_hanoi
      set_puzzle set_language swap_method run_label start_at toggle_watch give_value`;
    for (const task of ["debug", "hanoi", "leave"]) {
      core.send("act", { action: { type: "task", task } });
      for (const type of types.split(/\s+/)) {
        for (const n of [-1e300, -1, 0, 37, 70_000, 1e300, Number.NaN]) {
          const puzzle = { discs: n, from: n, to: n };
          const numbers = { key: n, choice: n, line: n, step: n, levels: n, index: n, puzzle };
          core.send("act", { action: { type, kind: "line", ...numbers } });
          core.tick(0, 4096);
          const lines = { offset: n, reach: Math.min(n, 3) };
          core.send("frame", {
            wanted: { ...wanted, listing: lines, equations: lines, hanoi: lines },
          });
        }
      }
    }
    for (const action of [
      { type: "task", task: "leave" },
      { type: "edit_key", key: "cancel" },
      { type: "edit_key", key: "cancel" },
      { type: "type", text: "2 3 + " },
    ]) {
      core.send("act", { action });
    }
    const { views } = core.send<{ views: Views }>("frame").json;
    assert.equal(views.keypad.display.text, "5.0000");
  });
});
