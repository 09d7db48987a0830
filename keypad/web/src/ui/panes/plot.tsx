import type { PlotView } from "../../engine/protocol.ts";
import { useShell } from "../context.ts";
import { Dialog } from "../dialogs/dialog.tsx";
import { Button, Card } from "../parts/controls.tsx";

type Point = [x: number, y: number];

/** In percent from the top. A margin keeps the highest and lowest points clear of the edges. */
function placeOf(height: number): number {
  return 96 - 92 * Math.min(Math.max(height, -10), 10);
}

/** The stretches of the curve, in percent from the top left, parted where the function fails. */
function stretchesOf(heights: PlotView["heights"]): Point[][] {
  const stretches: Point[][] = [[]];
  heights.forEach((height, index) => {
    const before = heights[index - 1] ?? 0.5;
    // A leap from beyond one edge to beyond the other is a pole, and no part of the curve.
    if (height === null || (Math.min(height, before) < 0 && Math.max(height, before) > 1))
      stretches.push([]);
    if (height === null) return;
    stretches.at(-1)?.push([(100 * index) / (heights.length - 1), placeOf(height)]);
  });
  return stretches.filter((points) => points.length > 0);
}

function Plot({ plot }: { plot: PlotView }) {
  const stretches = stretchesOf(plot.heights);
  const axis = placeOf(plot.axis);
  const [from = 0, to = 0] = plot.area?.map((place) => 100 * place).sort((a, b) => a - b) ?? [];
  const area = stretches.map((points) => `M${points[0]?.[0]} ${axis}L${points.join(" ")}V${axis}z`);
  const description = `${plot.title} from ${plot.left} to ${plot.right}`;
  return (
    <figure class="plot">
      <div class="scale up">
        <span>{plot.top}</span>
        <span>{plot.bottom}</span>
      </div>
      <div class="paper">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={description}>
          <path class="grid" d="M25 0v100M50 0v100M75 0v100M0 25h100M0 50h100M0 75h100" />
          {plot.area && (
            <svg
              x={from}
              width={to - from}
              height="100"
              viewBox={`${from} 0 ${to - from} 100`}
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <path class="area" d={area.join("")} />
            </svg>
          )}
          <path class="axis" d={`M0 ${axis}h100`} />
          <path class="curve" d={stretches.map((points) => `M${points.join(" ")}`).join("")} />
        </svg>
        {plot.root !== null && (
          <span class="root" style={{ left: `${100 * plot.root}%`, top: `${axis}%` }} />
        )}
      </div>
      <div class="scale across">
        <span>{plot.left}</span>
        <span>{plot.right}</span>
      </div>
      <figcaption>{plot.caption}</figcaption>
    </figure>
  );
}

export function PlotCard({ plot }: { plot: PlotView }) {
  const { showDialog } = useShell();
  return (
    <Card
      title={`Graph of ${plot.title}`}
      class="feature"
      aside={
        <Button
          bare
          quiet
          icon="grow"
          label="Enlarge the graph"
          onClick={() => showDialog("graph")}
        />
      }
    >
      <Plot plot={plot} />
    </Card>
  );
}

export function GraphDialog() {
  const { plot } = useShell().frame;
  return (
    <Dialog title={`Graph of ${plot?.title ?? "the function"}`} wide>
      {plot && <Plot plot={plot} />}
    </Dialog>
  );
}
