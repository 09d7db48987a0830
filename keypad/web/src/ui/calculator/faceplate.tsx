import { useMemo, useState } from "preact/hooks";
import type { DisplayView, Engine, KeyView } from "../../engine/protocol.ts";
import { useShell } from "../context.ts";
import { classes } from "../parts/controls.tsx";
import { Dots } from "./dots.tsx";
import { Legend, spoken } from "./legend.tsx";
import "./faceplate.css";

function Display({ view }: { view: DisplayView }) {
  const { engine } = useShell();
  return (
    <div class="lcd">
      <div class="annunciators" aria-hidden="true">
        {engine.constants.annunciators.map((name) => (
          <span key={name} class={classes({ on: view.annunciators.includes(name) })}>
            {name === "LS" || name === "RS" ? <Legend text={name} /> : name === "!" ? "⚠︎" : name}
          </span>
        ))}
      </div>
      <Dots cells={view.cells} alignsRight={view.is_right_aligned} />
      <div class="pointers" aria-hidden="true">
        {view.menu.map((item, key) => (
          <span key={key} class={classes({ on: item })} />
        ))}
      </div>
      <output id="display" class="unseen" aria-label="Display">
        {view.text}
      </output>
      <p class="unseen" aria-live="polite">
        {view.annunciators.length > 0 && `Annunciators: ${view.annunciators.join(", ")}`}
      </p>
    </div>
  );
}

/** A click this soon after a pointer has left a key only ends a press that has already acted. */
const clickDelay = 500;
let lastRelease = -clickDelay;

interface KeyProps {
  engine: Engine;
  cap: KeyView;
  /** What it picks in the menu that is open. */
  item?: string;
  isLit: boolean;
}

function Key({ engine, cap, item, isLit }: KeyProps) {
  const [isHeld, setHeld] = useState(false);
  const press = () => engine.act({ type: "press", key: cap.key });
  const width = cap.row < 3 ? 5 : 6;
  const others = [
    cap.left_legend && `shifted: ${cap.left_legend}`,
    cap.right_legend && `right-shifted: ${cap.right_legend}`,
    cap.letter && `letter ${cap.letter}`,
  ];
  const face = item || cap.legend;
  return (
    <button
      type="button"
      class={classes({
        key: true,
        [cap.role]: true,
        down: isHeld || isLit,
        soft: item,
        long: face.length > 4 && item,
        sign: /^[-+×÷.←]$/.test(face),
      })}
      style={{ gridColumn: `span ${width * cap.columns}` }}
      data-key={cap.legend}
      aria-description={others.filter(Boolean).join("; ")}
      // A mouse acts as it goes down, as a real key does. A finger may only be starting to scroll,
      // so it acts as it lifts; two that overlap give no click.
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        setHeld(true);
        if (event.pointerType === "mouse") press();
      }}
      onPointerUp={(event) => {
        setHeld(false);
        lastRelease = event.timeStamp;
        if (event.pointerType !== "mouse" && event.button === 0) press();
      }}
      onPointerLeave={() => setHeld(false)}
      onClick={(event) => {
        if (event.detail === 0 || event.timeStamp - lastRelease > clickDelay) press();
      }}
    >
      <span class="unseen">{spoken[face] ?? face}</span>
      <span class="legends" aria-hidden="true">
        <span class="left">
          <Legend text={cap.left_legend} />
        </span>
        {cap.right_legend && (
          <span class="right">
            <Legend text={cap.right_legend} />
          </span>
        )}
      </span>
      <span class="cap" aria-hidden="true">
        <span>
          <Legend text={face} />
        </span>
      </span>
      <span class="letter" aria-hidden="true">
        {cap.letter}
      </span>
    </button>
  );
}

/** Most keys stay as they were from one frame to the next. */
function SteadyKey(props: KeyProps) {
  return useMemo(() => <Key {...props} />, [props.cap, props.item, props.isLit]);
}

export function Faceplate() {
  const { engine, frame } = useShell();
  const { display, family, model, lit_key, is_running } = frame.keypad;
  const isOn = (name: string) => display.annunciators.includes(name);
  return (
    <div
      class={classes({
        faceplate: true,
        [`family-${family}`]: true,
        "left-shifted": isOn("LS"),
        "right-shifted": isOn("RS"),
        lettering: isOn("A..Z"),
        running: is_running,
      })}
    >
      <div class="bezel">
        <div class="nameplate">
          <button
            type="button"
            title="Change the model"
            onClick={() => engine.act({ type: "task", task: "choose_model" })}
          >
            {model}
          </button>
          <span>RPN SCIENTIFIC</span>
        </div>
        <Display view={display} />
      </div>
      <fieldset class="keys" aria-label="Keys">
        {frame.faceplate.map((cap) => (
          <SteadyKey
            key={cap.key}
            engine={engine}
            cap={cap}
            item={display.menu[cap.key]}
            isLit={cap.key === lit_key}
          />
        ))}
      </fieldset>
    </div>
  );
}
