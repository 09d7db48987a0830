import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Calls, Engine, Frame, ModelName, Source } from "../engine/protocol.ts";

export type PageName = "calculator" | "read" | "write" | "hanoi";
export type DialogName = "help" | "memory" | "share" | "open" | "save" | "shrink" | "graph";

/** A text that the reader was given, and what to call it. */
export interface Reading {
  name: string;
  text: Source;
}

/** What every part of the page can see and do. */
export interface Shell {
  engine: Engine;
  frame: Frame;
  page: PageName;
  /** On a wide screen the calculator stays beside the reader and the editor. */
  showsCalculator: boolean;
  go(page: PageName): void;
  showDialog(name: DialogName | null): void;
  read(reading: Reading | null): void;
}

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error("There is no App above this component.");
  return shell;
}

/** Gives the function that turns `32sii` into `HP-32SII`. */
export function useModelTitle(): (model: ModelName) => string {
  const { models } = useShell().engine.constants;
  return (model) => models.find(({ name }) => name === model)?.title ?? model;
}

export interface Reply<Name extends keyof Calls> {
  given: Parameters<Calls[Name]>[0];
  value: ReturnType<Calls[Name]>;
}

/**
 * The latest reply to a call, which is made again `delay` ms after a member of `given` changes.
 * The one before stays until then. With null it makes no call and gives null.
 */
export function useCall<Name extends keyof Calls>(
  name: Name,
  given: Parameters<Calls[Name]>[0] | null,
  delay = 0,
): Reply<Name> | null {
  const { engine } = useShell();
  const [reply, setReply] = useState<Reply<Name> | null>(null);
  const { text, ...options } = { text: null, ...given };
  useEffect(() => {
    if (!given) return setReply(null);
    let isWanted = true;
    const timer = setTimeout(
      () =>
        engine.call(name, given).then(
          (value) => isWanted && setReply({ given, value }),
          (error: Error) => engine.act({ type: "report", title: "Not done", text: error.message }),
        ),
      delay,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text, JSON.stringify(options)]);
  return given && reply;
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => setMatches(list.matches);
    return () => {
      list.onchange = null;
    };
  }, [query]);
  return matches;
}
