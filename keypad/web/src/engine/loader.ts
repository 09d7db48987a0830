// The page's first script. It starts a worker while the rest of the file is still being read, and
// then unpacks the module and the page's own script and styles.

import { inflate } from "./gzip.ts";
import { fromText } from "./packing.ts";

/** The bundler puts the worker's script here. */
declare const WORKER_SCRIPT: string;

declare global {
  /** What this leaves for the page's script. */
  var loader: {
    /** Gives a worker that has been sent the module. */
    takeWorker(): Worker;
    licences: string;
  };
}

function unpacked(id: string): Promise<Uint8Array<ArrayBuffer>> {
  return inflate(fromText(document.getElementById(id)?.textContent ?? ""));
}

/** The content security policy names each by the hash of its text. */
function add(tag: "style" | "script", textContent: string): void {
  document.head.append(Object.assign(document.createElement(tag), { textContent }));
}

async function load(): Promise<void> {
  // Chromium starts no module worker from a file, so these are classic ones.
  const address = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const first = new Worker(address);
  first.onerror = fail;
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  // The module is compiled in the background while the rest is unpacked.
  const compiling = WebAssembly.compile(await unpacked("packed-module"));
  const page = new TextDecoder().decode(await unpacked("packed-page"));
  const { style, script, licences } = JSON.parse(page);
  const module = await compiling;
  const unused = [first];
  const takeWorker = () => {
    const worker = unused.pop() ?? new Worker(address);
    worker.postMessage(module);
    return worker;
  };
  globalThis.loader = { takeWorker, licences };
  add("style", style);
  add("script", script);
}

function fail(): void {
  document.body.textContent =
    "hp32 cannot start. This file is damaged, or the browser is from before 2023.";
}

load().catch(fail);
