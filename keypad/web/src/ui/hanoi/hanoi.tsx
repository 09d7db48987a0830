import type { HanoiView, Puzzle } from "../../engine/protocol.ts";
import { SmallDisplay } from "../calculator/dots.tsx";
import { useShell } from "../context.ts";
import { Listing } from "../panes/listing.tsx";
import { Button, Card, Choice, classes, Scroller } from "../parts/controls.tsx";
import { Stepper } from "../parts/stepper.tsx";
import { TowerPicture } from "./tower.tsx";
import "./hanoi.css";

interface Props {
  view: HanoiView;
}

function Transport({ view }: Props) {
  const { engine } = useShell();
  const { puzzle } = view.tower;
  return (
    <div class="row transport">
      <Button
        bare
        icon="first"
        label="Start again"
        onClick={() => engine.act({ type: "set_puzzle", puzzle })}
      />
      <Button
        bare
        icon="previous"
        label="Step back"
        onClick={() => engine.act({ type: "step_hanoi", backwards: true })}
      />
      <Button
        primary
        icon={view.is_playing ? "pause" : "play"}
        label={view.is_playing ? "Pause" : "Play"}
        onClick={() => engine.act({ type: "play" })}
      />
      <Button bare icon="next" label="Step" onClick={() => engine.act({ type: "step_hanoi" })} />
      <Button
        bare
        icon="last"
        label="Go to the end"
        onClick={() => engine.act({ type: "step_hanoi", stride: "whole" })}
      />
    </div>
  );
}

function Settings({ view }: Props) {
  const { engine } = useShell();
  const { puzzle } = view.tower;
  const change = (part: Partial<Puzzle>) =>
    engine.act({ type: "set_puzzle", puzzle: { ...puzzle, ...part } });
  const peg = (end: "from" | "to", label: string) => (
    <div class="setting">
      <span>{label}</span>
      <Choice
        label={label}
        values={["1", "2", "3"]}
        value={String(puzzle[end])}
        onChange={(value) => change({ [end]: Number(value) })}
      />
    </div>
  );
  return (
    <div class="row settings">
      <Stepper
        label="Discs"
        value={String(puzzle.discs)}
        less="Fewer discs"
        more="More discs"
        onStep={(by) => change({ discs: puzzle.discs + by })}
      />
      <Stepper
        label="Speed"
        value={`${view.steps_a_second}/s`}
        less="Slower"
        more="Faster"
        onStep={(levels) => engine.act({ type: "change_pace", levels })}
      />
      {peg("from", "From peg")}
      {peg("to", "To peg")}
      <div class="setting">
        <span>Step by</span>
        <Choice
          label="Step by"
          values={["move", "call", "line"]}
          value={view.stride}
          onChange={(stride) => engine.act({ type: "step_hanoi", stride })}
        />
      </div>
      <div class="setting">
        <span>Method</span>
        <Choice
          label="Method"
          values={["recursive", "iterative"]}
          value={view.is_recursive ? "recursive" : "iterative"}
          onChange={(method) =>
            (method === "recursive") !== view.is_recursive && engine.act({ type: "swap_method" })
          }
        />
      </div>
    </div>
  );
}

function CallStack({ view }: Props) {
  // The roomiest model has far more slots than a run uses.
  const shown = view.slots.filter((slot, index) => slot.site || index < 7);
  return (
    <Card
      title="Call stack"
      aside={`${view.registers.returns.length} of ${view.registers.return_levels} returns`}
    >
      <ol class="slots">
        {shown.map((slot, index) => (
          <li
            key={index}
            class={classes({ used: slot.site, current: slot.is_innermost, bad: slot.is_overflow })}
          >
            <span>{index + 1}</span>
            <span>{slot.site || "free"}</span>
            <b>{slot.call}</b>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Frames({ view }: Props) {
  return (
    <Card title="Frames" aside={view.frames_note}>
      <ol class="frames">
        {view.frames.map((frame, level) => (
          <li
            key={level}
            class={classes({ open: frame.is_open, live: frame.is_live })}
            aria-current={frame.is_live}
          >
            {frame.variables.map(({ name, value, is_indexed }) => (
              <span key={name} class={classes({ indexed: is_indexed })}>
                <small>{name}</small>
                {value}
              </span>
            ))}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function CallTree({ view }: Props) {
  return (
    <Card title="Call tree" class="tall" aside={`${view.calls} so far`}>
      <Scroller label="Calls" follow={view.step}>
        {view.tree.map((row, index) => (
          <div key={index} class={classes({ branch: true, pending: row.is_pending })}>
            {row.lasts.map((isLast, level) => (
              <i
                key={level}
                class={classes({ last: isLast, own: level === row.lasts.length - 1 })}
              />
            ))}
            {row.call}
          </div>
        ))}
      </Scroller>
    </Card>
  );
}

function Moves({ view }: Props) {
  return (
    <Card title="Moves" class="tall">
      <Scroller label="Moves made" follow={view.tower.moves}>
        {view.moves.length === 0 && <p class="empty">None yet.</p>}
        {view.moves.map((move) => (
          <div
            key={move.number}
            class={classes({ line: true, current: move.number === view.tower.moves })}
          >
            <span class="name">{move.number}.</span>
            <span>disc {move.disc}</span>
            <b>
              {move.from}→{move.to}
            </b>
          </div>
        ))}
      </Scroller>
    </Card>
  );
}

function Routine({ view }: Props) {
  const { engine } = useShell();
  return (
    <Card title="The routine" class="tall routine">
      <Choice
        label="Language"
        values={view.languages}
        value={view.languages[view.language]}
        onChange={(_, index) => engine.act({ type: "set_language", index })}
      />
      <Scroller label="Code" follow={view.code_row ?? undefined}>
        {view.code.map((code, row) => (
          <pre
            key={row}
            class={classes({ line: true, current: row === view.code_row })}
            aria-current={row === view.code_row}
          >
            {code || " "}
          </pre>
        ))}
      </Scroller>
    </Card>
  );
}

export function Hanoi({ view }: Props) {
  const { tower, outcome } = view;
  return (
    <div class="hanoi">
      <Card
        title="Towers of Hanoi"
        class="stage"
        aside={`move ${tower.moves} of ${tower.fewest_moves}`}
      >
        <TowerPicture tower={tower} duration={Math.min(700, 900 / view.steps_a_second)} />
        <p
          class={classes({ sentence: true, good: outcome === "solved", bad: outcome === "failed" })}
          aria-live={view.is_playing ? "off" : "polite"}
        >
          {view.sentence}
        </p>
        <Transport view={view} />
        <Settings view={view} />
      </Card>
      <div class="stacked machine">
        <Card title={view.model} aside={`step ${view.step}`}>
          <SmallDisplay view={view} />
        </Card>
        <CallStack view={view} />
        {view.frames.length > 0 && <Frames view={view} />}
      </div>
      <div class="logs">
        {view.is_recursive && <CallTree view={view} />}
        <Moves view={view} />
        {view.code.length > 0 && <Routine view={view} />}
        <Card title="Program" class="tall program">
          <Listing view={view.listing} />
        </Card>
      </div>
    </div>
  );
}
