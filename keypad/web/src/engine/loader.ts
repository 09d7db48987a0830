// The page's first script. It unpacks the module and the page's own script, and runs that.

import { inflate } from "./gzip.ts";
import { fromText } from "./packing.ts";

function packed(id: string): Uint8Array<ArrayBuffer> {
  const element = document.getElementById(id);
  element?.remove();
  return fromText(element?.textContent ?? "");
}

async function load(): Promise<void> {
  const unpacking = inflate(packed("packed-script"));
  Object.assign(globalThis, { hp32Module: packed("packed-module") });
  // The content security policy names this script by its hash.
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await unpacking);
  document.body.append(script);
}

load().catch(() => {
  document.body.textContent =
    "hp32 cannot start. This file is damaged, or the browser is from before 2023.";
});
