// The WebAssembly module; binding.cpp is the other side.

import type { Calls, Source } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  answer(): number;
  tick(now: number, lines: number): number;
}

export interface Answer<Json> {
  json: Json;
  file: Uint8Array;
}

const newline = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Half a surrogate pair is no character, and the core's JSON reader would refuse it. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Cs}/gu, "\uFFFD") : value;
}

/** For libraries/unicode.c: writes as many of the character's parts as fit, and counts them all. */
function decompose(character: number, room: Int32Array): number {
  const parts = [...String.fromCodePoint(character).normalize("NFKD")];
  room.set(parts.slice(0, room.length).map((part) => part.codePointAt(0) ?? 0));
  return parts.length;
}

export class Core {
  private constructor(private readonly exports: Exports) {}

  static async load(module: WebAssembly.Module): Promise<Core> {
    // The C library writes only its last words, just before it traps.
    const stop = () => {
      throw new Error("the calculator has stopped");
    };
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: { fd_close: stop, fd_seek: stop, fd_write: stop },
      browser: {
        decompose: (character: number, place: number, room: number): number =>
          decompose(character, new Int32Array(exports.memory.buffer, place >>> 0, room)),
      },
    });
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    return new Core(exports);
  }

  send<Json>(call: string, given: object = {}, text: Source = ""): Answer<Json> {
    const row = encoder.encode(`${JSON.stringify({ ...given, call }, wellFormed)}\n`);
    const file = typeof text === "string" ? encoder.encode(text) : text;
    const message = this.buffer(row.length + file.length);
    message.set(row);
    message.set(file, row.length);
    const answer = this.buffer(this.exports.answer());
    const rowEnd = answer.indexOf(newline);
    return {
      json: JSON.parse(decoder.decode(answer.subarray(0, rowEnd))),
      file: answer.slice(rowEnd + 1),
    };
  }

  call<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>[0],
  ): ReturnType<Calls[Name]> {
    const { text, ...rest } = given as { text?: Source };
    const { json, file } = this.send<{ result?: unknown }>(name, rest, text);
    if (name === "print" && json.result) json.result = file;
    return json as ReturnType<Calls[Name]>;
  }

  /** Runs up to `lines`. Gives the time at which it is next needed, which may be infinite. */
  tick(now: number, lines: number): number {
    const due = this.exports.tick(now, lines);
    return due < 0 ? Number.POSITIVE_INFINITY : due;
  }

  private buffer(size: number): Uint8Array {
    const start = this.exports.reserve(size) >>> 0;
    return new Uint8Array(this.exports.memory.buffer, start, size);
  }
}
