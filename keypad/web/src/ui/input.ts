// Binds the computer's keyboard, the clipboard and dropped files.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action, EditKey, Task } from "../engine/protocol.ts";
import type { Shell } from "./context.ts";
import { pasted, readingOf } from "./files.ts";

const editKeys: Record<string, EditKey> = {
  Enter: "enter",
  Backspace: "backspace",
  Escape: "cancel",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

const controlTasks: Record<string, Task> = {
  z: "undo",
  Z: "redo",
  y: "redo",
  g: "graph",
  d: "debug",
};

const hanoiKeys: Record<string, Action> = {
  " ": { type: "play" },
  ArrowRight: { type: "step_hanoi" },
  ArrowLeft: { type: "step_hanoi", backwards: true },
  "+": { type: "change_pace", levels: 1 },
  "-": { type: "change_pace", levels: -1 },
};

/** For the help. */
export const keyTopics = [
  ["XEQ H, SIN, x<>y", "Type a name in either case and end it with a space. Tab completes it."],
  ["0-9 . + - * /", "These act at once, and so does the letter after STO, RCL or XEQ."],
  ["Enter, Backspace", "ENTER and ←."],
  ["\\, Esc, ↓ ↑", "R/S, C, and ▼ ▲. R/S or C also stops a running program."],
  ["F1 to F6", "The top row, while a menu is open."],
  ["Ctrl-Z, Ctrl-Y", "Undo and redo any key."],
  ["Ctrl-O, Ctrl-S", "Open a listing, and save one."],
  ["Ctrl-F", "Accepts what is offered after an error, such as a change of model."],
  ["Ctrl-D, Ctrl-G", "The debugger, and the graph of the last SOLVE or ∫."],
  ["Paste", "A listing opens under Read, and a key script is played."],
  ["Ctrl-Enter, F9", "In the editor: put the listing into the calculator; set a breakpoint."],
  ["Space, ← →, + -", "Hanoi: play or pause, step, and change the speed."],
].map(([name = "", text = ""]) => ({ name, text }));

/** Listens for as long as the component lives, always with the latest `listener`. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Name]) => latest.current(event);
    addEventListener(name, listen);
    return () => removeEventListener(name, listen);
  }, [name]);
}

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function isForField(event: Event): boolean {
  return (
    isIn(event, "input:not(#typing, .timeline), textarea, select") ||
    document.querySelector("dialog[open]") !== null
  );
}

/** Keys that a focused button or a focused pane needs for itself. */
function isForFocus(event: KeyboardEvent): boolean {
  if (event.key === "Enter" || event.key === " ") return isIn(event, "button, a, summary");
  return event.key.startsWith("Arrow") && isIn(event, ".scroller, .timeline");
}

function calculatorAction(event: KeyboardEvent, hasMenu: boolean): Action | null {
  const key = editKeys[event.key];
  if (key) return { type: "edit_key", key };
  if (hasMenu && /^F[1-6]$/.test(event.key))
    return { type: "press", key: Number(event.key[1]) - 1 };
  return [...event.key].length === 1 ? { type: "type", text: event.key } : null;
}

export function useInput(shell: Shell) {
  const { engine, frame, page, showsCalculator } = shell;
  // Tab completes only straight after a letter, so that it never traps the focus.
  const isInWord = useRef(false);

  function controlAction(key: string): Action | null {
    if (key === "f" && frame.keypad.notice.cure) return { type: "task", task: "cure" };
    const task = controlTasks[key];
    return task && page !== "hanoi" ? { type: "task", task } : null;
  }

  function actionFor(event: KeyboardEvent, isControl: boolean): Action | null {
    if (isControl) return controlAction(event.key);
    if (isForFocus(event)) return null;
    if (!showsCalculator && event.key === "?") return { type: "task", task: "help" };
    if (page === "hanoi") return hanoiKeys[event.key] ?? null;
    if (!showsCalculator) return null;
    if (event.key === "Tab" && isInWord.current && !event.shiftKey)
      return { type: "edit_key", key: "complete" };
    return calculatorAction(event, frame.keypad.display.menu.length > 0);
  }

  useWindowEvent("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || event.key === "Shift") return;
    // AltGr, which some keyboards need for \ and ^, comes as Ctrl with Alt.
    const isControl = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (isControl && (event.key === "s" || event.key === "o")) {
      event.preventDefault();
      if (document.querySelector("dialog[open]")) return;
      // The editor gives its text to the calculator as it loses the focus.
      if (event.target instanceof HTMLTextAreaElement) event.target.blur();
      return engine.act({ type: "task", task: event.key === "s" ? "save" : "open" });
    }
    if (isForField(event) || (event.altKey && event.key.startsWith("Arrow"))) return;
    const action = actionFor(event, isControl);
    isInWord.current = action?.type === "type" && /\p{L}/u.test(action.text);
    if (!action) return;
    event.preventDefault();
    // The Enter or space that ends this word must not press a button that has the focus.
    if (action.type === "type" && isIn(event, "button, a, summary"))
      document.getElementById("typing")?.focus({ preventScroll: true });
    engine.act(action);
  });

  // Nor must they press again a button that was only clicked.
  useWindowEvent("click", (event) => {
    const focus = document.activeElement;
    if (event.detail > 0 && focus instanceof HTMLButtonElement && !focus.closest("dialog"))
      focus.blur();
  });

  useWindowEvent("paste", (event) => {
    if (isForField(event)) return;
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (!text) readFile(event.clipboardData?.files[0]);
    else if (page === "read" || !showsCalculator) shell.read(pasted(text));
    else engine.act({ type: "paste", text });
  });

  async function readFile(file: File | undefined) {
    const reading = await readingOf(engine, file);
    if (reading) shell.read(reading);
  }

  useWindowEvent("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    readFile(file);
  });
}
