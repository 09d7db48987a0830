// A worker's script. One worker runs the calculator, and another answers the pure calls.

import { Core } from "./core.ts";
import { Driver } from "./driver.ts";
import type { FromWorker, Queries, Query } from "./messages.ts";
import type { Constants } from "./protocol.ts";

function tell(message: FromWorker): void {
  postMessage(message);
}

function fail(error: unknown): void {
  tell({ type: "failure", cause: String(error) });
}

function answersOf(core: Core): Queries {
  const driver = new Driver(core, tell, fail);
  return {
    constants: () => ({
      ...core.send<Constants>("constants").json,
      version: core.send<string>("version").json,
    }),
    openMemory: ({ stored, isKept }) => driver.openMemory(stored, isKept),
    openScratch: (scratch) => driver.openScratch(scratch),
    act: ({ actions }) => driver.act(actions),
    want: ({ wanted }) => driver.want(wanted),
    importMemory: ({ name, text }) => driver.importMemory(name, text),
    exportMemory: () => driver.exportMemory().text,
    call: ({ name, given }) => core.call(name, given),
  };
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const answers = Core.load(module).then(answersOf);
  self.onmessage = ({ data: { id, name, given } }: MessageEvent<Query>) =>
    answers.then((to) => tell({ type: "reply", id, value: to[name](given as never) })).catch(fail);
};
