import { useState } from "preact/hooks";
import type { Action, Call, DebuggerView } from "../../engine/protocol.ts";
import { SmallDisplay } from "../calculator/dots.tsx";
import { useShell } from "../context.ts";
import { StackCard, VariablesCard } from "../panes/registers.tsx";
import { Button, Card, Choice, classes, Scroller } from "../parts/controls.tsx";
import type { IconName } from "../parts/icons.tsx";

const moves: [IconName, string, Action][] = [
  ["first", "Run backwards to a breakpoint", { type: "goal", kind: "onward", backwards: true }],
  ["over_back", "Step back over a call", { type: "goal", kind: "over", backwards: true }],
  ["previous", "Step back", { type: "goal", kind: "into", backwards: true }],
  ["next", "Step", { type: "goal", kind: "into" }],
  ["over", "Step over a call", { type: "goal", kind: "over" }],
  ["out", "Step out of the routine", { type: "goal", kind: "out" }],
  ["last", "Run to a breakpoint", { type: "goal", kind: "onward" }],
];

function Timeline({ view }: { view: DebuggerView }) {
  const { engine } = useShell();
  // The thumb stays under the finger while the calculator catches up.
  const [dragged, setDragged] = useState<number | null>(null);
  return (
    <input
      type="range"
      class="timeline"
      aria-label="Timeline"
      aria-valuetext={`step ${view.step}`}
      min={view.earliest_step}
      max={view.latest_step}
      value={dragged ?? view.step}
      disabled={view.latest_step <= view.earliest_step}
      onInput={(event) => {
        const step = event.currentTarget.valueAsNumber;
        setDragged(step);
        engine.act({ type: "seek", step });
      }}
      onChange={() => setDragged(null)}
    />
  );
}

function ValueForm({ prompt }: { prompt: string }) {
  const { engine } = useShell();
  const [text, setText] = useState("");
  const give = () => {
    engine.act({ type: "give_value", text });
    setText("");
  };
  return (
    <div class="row value">
      <input
        ref={focus}
        aria-label={`A value for ${prompt}`}
        placeholder={prompt}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && give()}
      />
      <Button primary label="R/S" onClick={give} />
    </div>
  );
}

function focus(field: HTMLInputElement | null) {
  field?.focus({ preventScroll: true });
}

function Calls({ view }: { view: DebuggerView }) {
  const [kind, setKind] = useState<"Pending" | "Tree">("Pending");
  const calls: Call[] = kind === "Tree" ? view.call_tree.slice(-300) : view.call_stack;
  return (
    <Card
      title="Calls"
      class="calls"
      aside={
        <Choice label="Calls shown" values={["Pending", "Tree"]} value={kind} onChange={setKind} />
      }
    >
      <Scroller label="Call list" follow={`${view.step} ${kind}`}>
        {calls.length === 0 && <p class="empty">None.</p>}
        {calls.map(({ site, depth, pending }, index) => (
          <div
            key={index}
            class={classes({ branch: true, pending })}
            style={{ paddingLeft: `${12 * (depth - 1)}px` }}
          >
            {site}
          </div>
        ))}
      </Scroller>
    </Card>
  );
}

export function Debugger(props: { view: DebuggerView; labels: string[]; onRunToCaret(): void }) {
  const { engine } = useShell();
  const { view, labels } = props;
  return (
    <>
      <Card title="Debugger" class="debugger" aside={`step ${view.step} of ${view.latest_step}`}>
        <SmallDisplay view={view} />
        <div class="row">
          <select
            aria-label="Start at a label"
            value=""
            onChange={({ currentTarget }) => {
              engine.act({ type: "start_at", label: currentTarget.value });
              currentTarget.value = "";
            }}
          >
            <option value="" disabled>
              Start at…
            </option>
            {labels.map((label) => (
              <option key={label} value={label}>
                LBL {label}
              </option>
            ))}
          </select>
          <Button
            bare
            icon="play_back"
            label="Play backwards"
            onClick={() => engine.act({ type: "play", backwards: true })}
          />
          <Button
            bare
            primary
            icon={view.is_moving ? "pause" : "play"}
            label={view.is_moving ? "Pause" : "Play"}
            onClick={() => engine.act({ type: "play" })}
          />
          <div class="stepper">
            <Button
              bare
              quiet
              icon="minus"
              label="Slower"
              onClick={() => engine.act({ type: "change_pace", levels: -1 })}
            />
            <Button
              bare
              quiet
              icon="plus"
              label="Faster"
              onClick={() => engine.act({ type: "change_pace", levels: 1 })}
            />
          </div>
        </div>
        <div class="row moves">
          {moves.map(([icon, label, action]) => (
            <Button key={icon} bare icon={icon} label={label} onClick={() => engine.act(action)} />
          ))}
        </div>
        <Timeline view={view} />
        {view.wants_value && <ValueForm prompt={view.display} />}
        <p class="narration" aria-live={view.is_moving ? "off" : "polite"}>
          {view.narration} <b class={classes({ bad: view.is_error })}>{view.status}</b>
        </p>
        <div class="row aside">
          <Button quiet label="Run to the cursor" onClick={props.onRunToCaret} />
          <Button
            quiet
            label="Clear breakpoints"
            onClick={() => engine.act({ type: "clear_breakpoints" })}
          />
        </div>
      </Card>
      <StackCard registers={view.registers} />
      <VariablesCard
        registers={view.registers}
        onWatch={(variable) => engine.act({ type: "toggle_watch", variable })}
      />
      <Calls view={view} />
    </>
  );
}
