import type { Action, EditKey, Hint } from "../../engine/protocol.ts";
import { useShell } from "../context.ts";
import { Button, classes } from "../parts/controls.tsx";
import { Icon } from "../parts/icons.tsx";
import { Message } from "../parts/message.tsx";
import { Faceplate } from "./faceplate.tsx";
import "./calculator.css";

const keyNames: Record<EditKey, string> = {
  enter: "ENTER",
  backspace: "←",
  cancel: "C",
  complete: "Tab",
  run_stop: "R/S",
  up: "▲",
  down: "▼",
  left: "◂",
  right: "▸",
};

function keysOf(action: Action): string {
  if (action.type === "type") return action.text.trim();
  return action.type === "edit_key" ? keyNames[action.key] : "";
}

export function offersHanoi({ action }: Hint): boolean {
  return action?.type === "task" && action.task === "hanoi";
}

/** Opens the visualiser already playing. */
export const watchHanoi: Action[] = [{ type: "task", task: "hanoi" }, { type: "play" }];

function HintChip({ hint }: { hint: Hint }) {
  const { engine } = useShell();
  const { action, phrase } = hint;
  if (!action) return <span class="advice">{phrase}</span>;
  // "The key under it" is about any of six keys, which show their items here.
  if (action.type === "press") return null;
  const isHanoi = offersHanoi(hint);
  const keys = keysOf(action);
  return (
    <button
      type="button"
      class={classes({
        chip: true,
        primary: isHanoi || (action.type === "task" && action.task === "cure"),
      })}
      onClick={() => engine.act(...(isHanoi ? watchHanoi : [action]))}
    >
      {isHanoi && <Icon name="play" />}
      {keys && <kbd>{keys}</kbd>} {phrase}
    </button>
  );
}

/** Shows what is being typed. Its field is for screen readers, and brings up a phone's keyboard. */
function TypingLine() {
  const { engine, frame } = useShell();
  const { typed, after_cursor } = frame.keypad;
  const send = (field: HTMLInputElement) => {
    if (field.value) engine.act({ type: "type", text: field.value });
    field.value = "";
  };
  return (
    <div class="typing">
      <label class={classes({ "has-text": typed || after_cursor })}>
        <span class="typed">{typed}</span>
        <input
          id="typing"
          aria-label="Type keys by name"
          placeholder={typed || after_cursor ? "" : "Type keys: 2 3 + or SIN"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => !event.isComposing && send(event.currentTarget)}
          onCompositionEnd={(event) => send(event.currentTarget)}
        />
        <span>{after_cursor}</span>
      </label>
      <Button
        bare
        quiet
        icon="undo"
        label="Undo"
        onClick={() => engine.act({ type: "task", task: "undo" })}
      />
      <Button
        bare
        quiet
        icon="redo"
        label="Redo"
        onClick={() => engine.act({ type: "task", task: "redo" })}
      />
    </div>
  );
}

function NoticeLine() {
  const { notice, meaning } = useShell().frame.keypad;
  return (
    <p class={classes({ notice: true, bad: notice.is_error && notice.text })} role="status">
      <Message text={notice.text || meaning} />
    </p>
  );
}

export function Calculator() {
  const { engine, frame, showsCalculator } = useShell();
  const { completions, typed } = frame.keypad;
  const complete = (name: string) =>
    engine.act(...[...typed].map((): Action => ({ type: "edit_key", key: "backspace" })), {
      type: "type",
      text: `${name} `,
    });
  return (
    <section class="calculator" aria-label="Calculator" hidden={!showsCalculator}>
      <Faceplate />
      <TypingLine />
      <NoticeLine />
      <div class="hints">
        {completions.length > 0
          ? completions.slice(0, 8).map((name) => (
              <button type="button" class="chip" key={name} onClick={() => complete(name)}>
                <kbd>{name}</kbd>
              </button>
            ))
          : frame.hints.map((hint, index) => <HintChip key={index} hint={hint} />)}
      </div>
    </section>
  );
}
