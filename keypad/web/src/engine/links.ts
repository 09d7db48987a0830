// What follows `#` in the page's address. Once released, every form of link opens for good.

import { deflate, inflate } from "./gzip.ts";
import type { Shared } from "./protocol.ts";

/** The core judges the values. */
export interface Link {
  open?: string;
  /** The listing. */
  text?: string;
  model?: string;
  keys?: string;
}

/** Firefox opens no longer address than 1 MiB. */
const mostCharacters = 1_000_000;
/** What a `gzip=` may unpack to. The longest program is a tenth of it. */
const mostUnpackedBytes = 4 << 20;
/** Up to here a link stays readable. */
const mostPlainCharacters = 500;

const names = ["open", "listing", "model", "keys", "gzip"];

/** Not `URLSearchParams`, which would read the `+` of `2 3 +` as a space. */
function parametersOf(fragment: string): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const part of fragment.split("&").filter(Boolean)) {
    const [name = "", ...value] = part.split("=");
    if (!names.includes(name) || value.length === 0) {
      throw new Error(`“${name.slice(0, 40)}” is none of open=, listing=, model= and keys=.`);
    }
    if (parameters.has(name)) throw new Error(`It has ${name}= twice.`);
    try {
      parameters.set(name, decodeURIComponent(value.join("=")));
    } catch {
      throw new Error(`Its ${name}= is cut short or badly encoded. A % is written as %25.`);
    }
  }
  return parameters;
}

async function unpack(text: string): Promise<string> {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder().decode(await inflate(bytes, mostUnpackedBytes));
  } catch (error) {
    throw new Error(
      error instanceof RangeError
        ? `Its listing is over the limit of ${mostUnpackedBytes >> 20} MiB.`
        : "Its listing is cut short or damaged. Was all of the link copied?",
    );
  }
}

async function pack(text: string): Promise<string> {
  const bytes = await deflate(new TextEncoder().encode(text));
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects with a sentence for the reader. `gzip=` is a listing, gzipped and in base64url. */
export async function readLink(fragment: string): Promise<Link> {
  if (fragment.length > mostCharacters) throw new Error("It has over a million characters.");
  const { gzip, listing, ...link } = Object.fromEntries(parametersOf(fragment));
  if ([gzip, link.open, listing].filter((program) => program !== undefined).length > 1) {
    throw new Error("It has more than one program.");
  }
  return { ...link, text: gzip === undefined ? listing : await unpack(gzip) };
}

/** Forums end a link at a bracket or a quote, which `encodeURIComponent` leaves as they are. */
function encode(text: string): string {
  const whole = text.replace(/\p{Cs}/gu, "\uFFFD");
  return encodeURIComponent(whole).replace(
    /[!'()*]|\.$/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** The listing comes last, so that a link which is cut short is more often seen to be. */
export async function writeLink({ listing = "", model, keys }: Shared): Promise<string> {
  const tooLong = new Error("This is too long for a link. Save it as a file instead.");
  if (new TextEncoder().encode(listing).length > mostUnpackedBytes) throw tooLong;
  const parts = [];
  if (model) parts.push(`model=${model}`);
  if (keys) parts.push(`keys=${encode(keys)}`);
  const plain = encode(listing);
  if (plain.length > mostPlainCharacters) parts.push(`gzip=${await pack(listing)}`);
  else if (listing || parts.length === 0) parts.push(`listing=${plain}`);
  const fragment = parts.join("&");
  if (fragment.length > mostCharacters) throw tooLong;
  return fragment;
}
