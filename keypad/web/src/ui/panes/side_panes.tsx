import type { TapeRow, Tower } from "../../engine/protocol.ts";
import { offersHanoi, watchHanoi } from "../calculator/calculator.tsx";
import { useShell } from "../context.ts";
import { TowerPicture } from "../hanoi/tower.tsx";
import { Button, Card, classes, Scroller } from "../parts/controls.tsx";
import { Listing } from "./listing.tsx";
import { PlotCard } from "./plot.tsx";
import { StackCard, VariablesCard } from "./registers.tsx";
import "./side_panes.css";

const posterTower = { pegs: [[5, 4, 3, 2, 1], [], []], lifted_from: 0 };

function Invitation() {
  const { engine } = useShell();
  return (
    <section class="card feature invitation">
      <div>
        <h2>Towers of Hanoi</h2>
        <p>Peter Niessen’s recursion in 135 steps, on a machine with no local variables.</p>
        <Button
          primary
          icon="play"
          label="Watch it run"
          onClick={() => engine.act(...watchHanoi)}
        />
      </div>
      <TowerPicture tower={posterTower} />
    </section>
  );
}

function TowerCard({ tower }: { tower: Tower }) {
  return (
    <Card
      title="Towers of Hanoi"
      class="feature"
      aside={`move ${tower.moves} of ${tower.fewest_moves}`}
    >
      <TowerPicture tower={tower} />
      {tower.complaint && <p class="notice bad">{tower.complaint}</p>}
    </Card>
  );
}

function Tape({ rows }: { rows: TapeRow[] }) {
  return (
    <Card title="Tape" class="tall tape">
      <Scroller label="Tape rows" follow={rows}>
        {rows.length === 0 && (
          <p class="empty">What you key, and what is shown, is printed here.</p>
        )}
        {rows.map((row, index) => (
          <div key={index} class={classes({ "tape-row": true, result: !row.is_input })}>
            <span>{row.text}</span>
            <span>{row.operation}</span>
          </div>
        ))}
      </Scroller>
    </Card>
  );
}

/** What lies beside the calculator: the inside of the machine, and what it has done. */
export function SidePanes() {
  const { engine, frame, showDialog } = useShell();
  const { registers, listing, equations, tape, plot, keypad, hints } = frame;
  if (!registers || !listing) return null;
  const showsEquations = keypad.occupation === "equations" && equations;
  return (
    <div class="side-panes">
      {keypad.tower ? (
        <TowerCard tower={keypad.tower} />
      ) : plot ? (
        <PlotCard plot={plot} />
      ) : (
        hints.some(offersHanoi) && !tape?.length && <Invitation />
      )}
      <div class="stacked">
        <StackCard registers={registers} />
        <VariablesCard registers={registers} />
        <Tape rows={tape ?? []} />
      </div>
      <Card
        title={showsEquations ? "Equations" : `Program · ${listing.bytes} bytes`}
        class="tall"
        aside={
          <>
            <Button quiet icon="open" label="Open" onClick={() => showDialog("open")} />
            <Button
              quiet
              icon="save"
              label="Save"
              onClick={() => engine.act({ type: "task", task: "save" })}
            />
          </>
        }
      >
        <Listing view={showsEquations ? equations : listing} />
      </Card>
    </div>
  );
}
