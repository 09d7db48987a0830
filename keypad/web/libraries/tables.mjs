// Writes the tables of entities.c and unicode.c from the libraries' own, into the current folder.
// Usage: node tables.mjs char_ref.rl UTF8PROC.wasm

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const [grammarPath, modulePath] = process.argv.slice(2);

/** The grammar has rows such as `'AElig;' => { output->first = 0xc6; fbreak; };`. */
function entityTable(grammar) {
  const rows = [...grammar.matchAll(/^ *'(\w+;?)' => \{(.*)\};$/gm)]
    .map(([, name, action]) => ({ name, codes: action.match(/0x\w+/g) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  assert.equal(rows.length, grammar.match(/fbreak/g).length);
  const column = (cell) => `{${rows.map(cell).join(",")}};`;
  return [
    `static const char names[][name_size] = ${column(({ name }) => `"${name}"`)}`,
    `static const int firsts[] = ${column(({ codes }) => codes[0])}`,
    `static const int seconds[] = ${column(({ codes }) => codes[1] ?? -1)}`,
  ].join("\n");
}

/** gumbo's reader of entities, with a search of the table where Ragel would put a state machine. */
function entityReader(grammar) {
  const reader = grammar
    .replace(/^%%\{$.*^\}%%$/ms, "const char* match_entity(const char*, const char*, int*, int*);")
    .replace("%% write exec;", "te = match_entity(p, pe, &output->first, &output->second);")
    .replace("cs >= %%{ write first_final; }%%", "te")
    .replace(/^.*(%% write (data|init)|char_ref_en_).*$/gm, "");
  assert(!reader.includes("%%"), "this version of gumbo is not known");
  return reader;
}

/** Runs of characters that have one width. */
function widthTable(widthOf) {
  const starts = [];
  for (let character = 0; character <= 0x110000; character++) {
    if (character === 0 || widthOf(character) !== widthOf(character - 1)) starts.push(character);
  }
  return [
    `static const int run_starts[] = {${starts}};`,
    `static const char run_widths[] = {${starts.map((start) => widthOf(start))}};`,
  ].join("\n");
}

const grammar = readFileSync(grammarPath, "utf8");
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath));
writeFileSync("entity_table.h", entityTable(grammar));
writeFileSync("char_ref.c", entityReader(grammar));
writeFileSync("width_table.h", widthTable(instance.exports.utf8proc_charwidth));
