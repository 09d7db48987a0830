// The page's first script. It unpacks the module and the page's own script, and runs that.

import { inflate } from "./gzip.ts";
import { fromText } from "./packing.ts";

function packed(id: string): Uint8Array<ArrayBuffer> {
  return fromText(document.getElementById(id)?.textContent ?? "");
}

async function unpackedText(id: string): Promise<string> {
  return new TextDecoder().decode(await inflate(packed(id)));
}

async function load(): Promise<void> {
  const unpacking = unpackedText("packed-script");
  Object.assign(globalThis, { hp32Module: packed("packed-module") });
  // The content security policy names this script by its hash.
  const script = document.createElement("script");
  script.textContent = await unpacking;
  document.body.append(script);
  document.getElementById("licences")?.replaceChildren(await unpackedText("licences"));
}

load().catch(() => {
  document.body.textContent =
    "hp32 cannot start. This file is damaged, or the browser is from before 2023.";
});
