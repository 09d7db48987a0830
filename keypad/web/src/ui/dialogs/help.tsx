import { useState } from "preact/hooks";
import { useCall, useShell } from "../context.ts";
import { keyTopics } from "../input.ts";
import { Scroller } from "../parts/controls.tsx";
import { Dialog } from "./dialog.tsx";

export function HelpDialog() {
  const { engine, frame } = useShell();
  const [word, setWord] = useState("");
  const found = useCall("help", { word, model: frame.keypad.model_name })?.value ?? [];
  const own = keyTopics.filter(({ name, text }) =>
    `${name} ${text}`.toLowerCase().includes(word.toLowerCase()),
  );
  const topics = word ? [...found, ...own] : [...own, ...found];
  return (
    <Dialog title="Help" wide>
      <input
        type="search"
        aria-label="Search the help"
        placeholder="Search: ISG, flags, SOLVE"
        autofocus
        onInput={(event) => setWord(event.currentTarget.value.trim())}
      />
      <Scroller label="Topics">
        {topics.length === 0 && <p class="empty">Nothing mentions that.</p>}
        <dl class="topics">
          {topics.map(({ name, text }, index) => (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </Scroller>
      <details>
        <summary>About hp32 {engine.constants.version}</summary>
        <p>
          hp32 is a model of the HP-32S and HP-32SII, and is not made or endorsed by HP. It runs on
          this device and sends nothing anywhere. Towers of Hanoi is by Peter Niessen.
        </p>
        <pre class="prose">{loader.licences}</pre>
      </details>
    </Dialog>
  );
}
