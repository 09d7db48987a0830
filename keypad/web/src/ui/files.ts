import type { Engine, Source } from "../engine/protocol.ts";
import type { Reading } from "./context.ts";

export function pasted(text: string): Reading {
  return { name: "Pasted text", text };
}

export async function readingOf(engine: Engine, file: File | undefined): Promise<Reading | null> {
  const text = file && (await engine.readFile(file));
  return file && text ? { name: file.name, text } : null;
}

/** Lets the person pick a file. `take` is not called if they give up, or it cannot be read. */
export function chooseFile(engine: Engine, take: (reading: Reading) => void) {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = async () => {
    const reading = await readingOf(engine, input.files?.[0]);
    if (reading) take(reading);
  };
  input.click();
}

export function download(name: string, content: Source) {
  const link = document.createElement("a");
  const part = typeof content === "string" ? content : new Uint8Array(content);
  link.href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
