// What the page and its workers say to each other.

import type { Link } from "./links.ts";
import type {
  Action,
  Calls,
  Constants,
  Request,
  Source,
  TextToLoad,
  Views,
  Wanted,
} from "./protocol.ts";

/** A link, or a text whose notes the reader has already seen, with the label to run. */
export type Scratch = (Link & { tells_notes: true }) | (TextToLoad & { label?: string });

/** Each of these has one reply. Before any of them, a worker is sent the module. */
export interface Queries {
  constants(given: object): Constants;
  /**
   * `stored` is null at a first visit, and memory that is not to be kept is a copy. Gives why it
   * cannot be read, if it cannot. For this and the next, a frame comes before the reply.
   */
  openMemory(given: { stored: string | null; isKept: boolean }): string | null;
  openScratch(given: Scratch): void;
  act(given: { actions: Action[] }): void;
  want(given: { wanted: Wanted }): void;
  importMemory(given: { name: string; text: Source }): void;
  exportMemory(given: object): string;
  call(given: { name: keyof Calls; given: Parameters<Calls[keyof Calls]>[0] }): unknown;
}

export interface Query {
  id: number;
  name: keyof Queries;
  given: unknown;
}

/** What the calculator's worker says unasked. A frame has only the views that have changed. */
export type News =
  | { type: "frame"; views: Partial<Views>; requests: Request[] }
  | { type: "memory"; text: string; fault: string | null };

export type FromWorker =
  News | { type: "reply"; id: number; value: unknown } | { type: "failure"; cause: string };
