// The project's files and its native program, for the tests and the benchmarks.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Core } from "../../keypad/web/src/engine/core.ts";
import type { ModelName, Outcome } from "../../keypad/web/src/engine/protocol.ts";

/** The scripts that start node do so at the top of the checkout. */
export const root = process.cwd();

export function projectFile(path: string): string {
  return readFileSync(join(root, path), "utf8");
}

export function loadCore(): Promise<Core> {
  return Core.load(new WebAssembly.Module(readFileSync(join(root, "build/web/hp32.wasm"))));
}

/** What the native program prints, whatever its exit status. `HP32` names another build of it. */
export function native(words: string[], input = ""): Buffer {
  const program = process.env.HP32 ?? join(root, "build/hp32");
  try {
    return execFileSync(program, words, { input, stdio: "pipe", maxBuffer: 1 << 28 });
  } catch (error) {
    const { status, stdout } = error as { status: number | null; stdout: Buffer };
    if (status !== 1 && status !== 2) throw error;
    return stdout;
  }
}

/** As `hp32 keys --json`. */
export interface KeysResult {
  display: string;
  stack: Record<string, string>;
  lastx: string;
  variables: Record<string, string>;
  flags: number[];
  line: string;
  steps: number;
  annunciators: string[];
  shown: string[];
}

/** Plays the scripts one after another on a cleared calculator in the module. */
export function play(core: Core, scripts: string[], model?: ModelName, listing = ""): KeysResult[] {
  const { json } = core.send<Outcome<KeysResult[]>>("keys", { scripts, model }, listing);
  if (!json.result)
    throw new Error(`${json.diagnostics.at(-1)?.message} in ${scripts[0]?.slice(0, 80)}`);
  return json.result;
}
