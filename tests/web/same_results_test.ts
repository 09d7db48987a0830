// The WebAssembly build against the expectations of the native tests, and against the native program.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before, describe, test } from "node:test";
import type { Core } from "../../keypad/web/src/engine/core.ts";
import type { Constants, ModelName } from "../../keypad/web/src/engine/protocol.ts";
import { type KeysResult, loadCore, native, play, projectFile, root } from "./project.ts";

let core: Core;

function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(ending));
  assert(names.length > 0, folder);
  return names.map((name) => `${folder}/${name}`);
}

function rowsOf(path: string): string[] {
  return projectFile(path).split("\n").filter(Boolean);
}

/** Twelve digits and an exponent, however they are written. A double cannot hold 1E400. */
function digitsOf(text = "0"): string {
  const [mantissa = "", exponent = "0"] = text.split("E");
  const [digits, scale] = Number(mantissa).toExponential(11).split("e");
  return Number(mantissa) === 0 ? "0" : `${digits}E${Number(scale) + Number(exponent)}`;
}

/** One `name=value` of a `?` row; tests/scripts/README.md describes them. */
function holds(fact: string, result: KeysResult): boolean {
  const name = fact.slice(0, fact.indexOf("="));
  const value = fact.slice(name.length + 1).replaceAll("_", " ");
  if (name === "lit" || name === "unlit")
    return result.annunciators.includes(value) === (name === "lit");
  if (name === "flag") return result.flags.includes(Number(value));
  if (name === "shown") return result.shown.includes(value);
  if (name === "line") return result.line === value;
  const values = { ...result.variables, ...result.stack, lastx: result.lastx };
  return digitsOf(values[name as keyof typeof values]) === digitsOf(value);
}

/** Follows rows that share one calculator, and gives the number of things checked. */
function follow(rows: string[], model: ModelName | undefined, place: string): number {
  const listing = rows[0]?.startsWith("{") ? rows.shift()?.slice(1, -1).replaceAll(";", "\n") : "";
  const scripts = rows
    .filter((row) => !row.startsWith("? "))
    .map((row) => row.split(" =>")[0] ?? "");
  const results = play(core, ["", ...scripts], model, listing);
  let checks = 0;
  for (const row of rows) {
    const isFacts = row.startsWith("? ");
    if (!isFacts) results.shift();
    const result = results[0] as KeysResult;
    const display = isFacts ? "" : row.slice(row.indexOf(" =>") + 4);
    const facts = isFacts ? row.slice(2).split(" ") : [];
    if (display) assert.equal(result.display, display, `${place}: ${row}`);
    for (const fact of facts) assert(holds(fact, result), `${place}: ${fact}`);
    checks += facts.length + (display ? 1 : 0);
  }
  return checks;
}

// biome-ignore format: a table
const keysOfFunction: Record<string, string> = {
  add: "+", sub: "-", mul: "*", div: "/", inv: "1/x", sq: "x^2", alog: "10^x", exp: "e^x",
  pow: "y^x", fact: "x!", comb: "Cn,r", perm: "Pn,r", pct: "%", pctchg: "%CHG",
  todeg: "->DEG", torad: "->RAD", tohms: "->HMS", tohr: "->HR", topolar: "y,x->θ,r",
  torect: "θ,r->y,x", cadd: "CMPLX+", csub: "CMPLX-", cmul: "CMPLX*", cdiv: "CMPLX/",
  cpow: "CMPLXy^x", cinv: "CMPLX1/x", cexp: "CMPLXe^x", cln: "CMPLXLN", csin: "CMPLXSIN",
  ccos: "CMPLXCOS", ctan: "CMPLXTAN",
};

/** A row of the ROM's results as keys, with what they must leave in X, Y, Z and T. */
function caseOf(name: string, row: string): { keys: string; stack: string[] } {
  const [mode, ...fields] = row.split(/\s+/);
  const numbers = fields.filter((field) => /^-?\d/.test(field));
  if (name === "random") {
    return { keys: `${numbers[0]} SEED${" RANDOM".repeat(5)}`, stack: numbers.slice(2).reverse() };
  }
  const keys = keysOfFunction[name] ?? name;
  const isPair = keys.startsWith("CMPLX") || keys.includes("->y") || keys.includes("->θ");
  const stack = numbers.splice(isPair ? -2 : -1);
  // A pair is written with the part that goes into X first.
  const operands = numbers.map((number, at) => (isPair ? numbers[at ^ 1] : number));
  return { keys: `${mode === "-" ? "DEG" : mode} ${operands.join(" ")} ${keys}`, stack };
}

function checkDigits(rows: [name: string, row: string][]): void {
  const cases = rows.map(([name, row]) => caseOf(name, row));
  const results = play(
    core,
    cases.map(({ keys }) => keys),
  );
  for (const [at, { keys, stack }] of cases.entries()) {
    const found = Object.values(results[at]?.stack ?? {}).slice(0, stack.length);
    assert.deepEqual(found.map(digitsOf), stack.map(digitsOf), keys);
  }
}

interface LongResults {
  memory: WebAssembly.Memory;
  place_for_row(): number;
  work_out_row(): bigint;
  last_exponent(): number;
}

/** Each row ends with the 15 digits that long_results.cpp must find. */
async function checkLongResults(path: string, leastCount: number): Promise<void> {
  const { instance } = await WebAssembly.instantiate(
    readFileSync(join(root, "build/web/long_results")),
  );
  const module = instance.exports as unknown as LongResults;
  const rows = rowsOf(path).slice(1);
  assert(rows.length > leastCount);
  for (const row of rows) {
    const fields = row.split(/\s+/);
    Buffer.from(module.memory.buffer).write(fields.join("\0"), module.place_for_row());
    const mantissa = `${module.work_out_row()}`.replace(/\d(?=\d)/, "$&.");
    assert.equal(
      mantissa === "0" ? "0" : `${mantissa}E${module.last_exponent()}`,
      fields.at(-1),
      row,
    );
  }
}

/** Gives what the module prints for the text, which must be what the native program prints. */
function checkedPrintout(text: string, ascii = false): string {
  const printed = Buffer.from(core.call("print", { text, format: "clean", ascii }).result ?? []);
  assert.equal(`${printed}`, `${native(["list", ...(ascii ? ["--ascii"] : []), "-"], text)}`);
  return `${printed}`;
}

describe("the WebAssembly build", () => {
  before(async () => {
    core = await loadCore();
  });

  test("gives the displays of every key script", () => {
    let checks = 0;
    for (const file of filesIn("tests/scripts", ".keys")) {
      for (const section of projectFile(file).split(/^== /m).filter(Boolean)) {
        const [heading = "", ...rows] = section.split("\n");
        const model = heading.split(" @ ")[1] as ModelName | undefined;
        for (const part of rows.join("\n").split(/^(?=\{)/m)) {
          checks += follow(part.split("\n").filter(Boolean), model, `${file}: ${heading}`);
        }
      }
    }
    assert(checks > 500, `only ${checks} checks`);
  });

  test("gives the chosen results of the ROM", async () => {
    await checkLongResults("tests/number/rom_long_results.tsv", 50);
    const rows = rowsOf("tests/number/rom_results.tsv").slice(1);
    assert(rows.length > 100);
    checkDigits(rows.map((row) => [row.slice(0, row.indexOf("\t")), row.replace(/^\w+\t/, "")]));
  });

  const vectors = "../shared/digits/vectors";
  test("gives every result of the ROM", { skip: !existsSync(join(root, vectors)) }, async () => {
    await checkLongResults("../shared/digits/long-results.tsv", 3800);
    for (const file of filesIn(vectors, ".tsv")) {
      checkDigits(
        rowsOf(file)
          .slice(1)
          .map((row) => [basename(file, ".tsv"), row]),
      );
    }
  });

  test("finds the native program's roots and integrals, in as many steps", () => {
    const problems = (name: string) =>
      rowsOf(`tests/number/${name}.tsv`)
        .slice(1)
        .map((row) => row.split("\t"));
    const scripts = [
      ...problems("roots").map(([, f, a, b]) => `RAD ${a} STO X ${b} EQ["${f}"] SOLVE X`),
      ...problems("integrals").map(
        ([, f, a, b, mode]) => `RAD ${mode} ${a} ${b} EQ["${f}"] INTEG X`,
      ),
    ];
    for (const script of scripts) {
      const expected = JSON.parse(native(["keys", "--json"], script).toString());
      assert.deepEqual(play(core, [script])[0], { ...expected, notices: [] }, script);
    }
  });

  test("reads each page and each shipped program as the native program does", () => {
    for (const file of [...filesIn("tests/pages", ".txt"), ...filesIn("programs", ".hp32")]) {
      const text = readFileSync(join(root, file));
      const json = (...words: string[]) =>
        JSON.parse(native([...words, "--json", file]).toString() || "null");
      const { result, rows } = core.call("check", { text });
      assert.deepEqual(result, json("check"), file);
      const printed = core.call("print", { text, format: "clean" }).result;
      assert.equal(Buffer.from(printed ?? []).toString(), native(["list", file]).toString(), file);
      // `check` lets through a program that does not fit, which `list` refuses.
      if (result && !printed) continue;
      assert.deepEqual(
        rows.map(({ text: _, ...fate }) => fate),
        json("list", "--explain").rows,
        file,
      );
    }
  });

  test("reads each of HTML's entities, whole or cut short, as the native program does", () => {
    const grammar = projectFile("build/web/sources/gumbo-parser/src/char_ref.rl");
    const names = [...grammar.matchAll(/'(\w+;?)' =>/g)].map(([, name]) => `&${name}`);
    assert.equal(names.length, 2231);
    const rows = names
      .filter((name) => name !== "&NewLine;")
      .map((name) => `; ${name} ${name.slice(0, -1)}x; <img alt="${name}=">.\n`);
    assert.match(checkedPrintout(`<pre>LBL A\n${rows.join("")}RTN ; &amp`), /∳/);
  });

  test("takes characters apart and measures them as the native program does", () => {
    const samples = ["é", "ﬁ", "½", "²", "𝐀", "Ａ", "한", "語", "😀", "ﷺ", "e\u0301", "\u{10FFFD}"];
    const comments = samples.map((text) => `SIN ; ${text}\n`).join("");
    assert.match(checkedPrintout(`LBL A\n${comments}ＣＯＳ\nRTN`, true), /; fi\n/);
    // Comments are lined up, so the space before each shows the width of its equation.
    const equations = samples.map((text) => `EQN: ${text} ; a\n`).join("");
    assert.match(checkedPrintout(`LBL A\n${equations}RTN`), /語 {3}; a\n/);
  });

  test("writes each format and shrinks as the native program does", () => {
    const file = "programs/quadratic.hp32";
    const text = projectFile(file);
    for (const format of ["keystrokes", "d32", "raw", "bbcode"] as const) {
      const { result } = core.call("print", { text, format });
      assert(result && result.length > 0, format);
      assert.deepEqual(Buffer.from(result), native(["list", `--${format}`, file]), format);
    }
    const { summary: _, ...shrunk } = core.call("shrink", { text, keep: "x" }).result ?? {};
    assert.deepEqual(
      shrunk,
      JSON.parse(native(["shrink", "--json", "--keep", "x", file]).toString()),
    );
  });

  test("gives a source for the editor that loads back as the same program", () => {
    const clean = (text: string) => core.call("print", { text, format: "clean" }).result;
    const { programs } = core.send<Constants>("constants").json;
    const pages = filesIn("tests/pages", ".txt").map(projectFile);
    const awkward = "LBL A\n10\n1\n2\n3\n100 ; 5\n-7\nEQN: A01\nEQN: 2\nRTN";
    for (const text of [...programs.map(({ text }) => text), ...pages.filter(clean), awkward]) {
      assert(clean(text), text);
      core.send("open_link", {}, text);
      const { views } = core.send<{ views: { source: string } }>("frame", {
        wanted: { source: true },
      }).json;
      assert.deepEqual(clean(views.source), clean(text), views.source);
    }
  });
});
