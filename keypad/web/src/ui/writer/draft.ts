import { useEffect, useState } from "preact/hooks";
import type { Engine, Frame, Source } from "../../engine/protocol.ts";
import { textOf } from "../files.ts";
import { useWindowEvent } from "../input.ts";

export interface Draft {
  /** What the editor shows. */
  text: string;
  /** The calculator has not been given this text, or has refused it. */
  isAhead: boolean;
  /** The calculator was given this text, and it does not load. */
  isRefused: boolean;
  /** It is the author's own text, which has to be compared with memory even while out of sight. */
  isOwn: boolean;
  edit(text: string): void;
  /** Puts it into the calculator. */
  apply(): void;
  /** Goes back to what the calculator holds. */
  revert(): void;
}

/**
 * The editor's text. It is the calculator's own listing until it is edited. After that it keeps the
 * author's spelling and spacing, until the calculator's program is changed by other means.
 */
export function useDraft(engine: Engine, frame: Frame): Draft {
  const [own, setOwn] = useState<string | null>(null);
  const [sent, setSent] = useState<string | null>(null);
  const [held, setHeld] = useState<string | null>(null);
  const [refused, setRefused] = useState<string | null>(null);
  const { source } = frame;
  const model = frame.keypad.model_name;

  const clean = async (text: Source) => {
    const { result } = await engine.call("print", { text, model, format: "clean" });
    return result && textOf(result);
  };
  // Only memory's own answer shows whether a text was taken.
  useEffect(() => {
    if (source === null || sent === null) return;
    let isWanted = true;
    Promise.all([clean(sent), clean(source)]).then(([given, kept]) => {
      if (!isWanted) return;
      setRefused(given === null ? sent : null);
      if (given === null) return;
      if (given === kept) setHeld(sent);
      else if (held === sent) setOwn((text) => (text === sent ? null : text));
    });
    return () => {
      isWanted = false;
    };
  }, [source, sent]);

  const isAhead = own !== null && own !== held;
  useWindowEvent("beforeunload", (event) => isAhead && event.preventDefault());
  return {
    text: own ?? source ?? "",
    isAhead,
    isRefused: isAhead && own === refused,
    isOwn: own !== null,
    edit(text) {
      if (own === null) {
        setSent(null);
        setHeld(null);
      }
      setOwn(text);
    },
    apply() {
      if (!isAhead) return;
      setSent(own);
      engine.act({
        type: "open_text",
        name: "the listing",
        text: own,
        on_clash: "replace_all",
        is_edit: true,
      });
    },
    revert: () => setOwn(null),
  };
}
