import { useMemo } from "preact/hooks";
import { useShell } from "../context.ts";
import { dotsOf } from "./dot_font.ts";

// A dot is 10 units wide and 13 tall with its gap. Marks stand in the space between two cells.
const cellWidth = 77;
const signWidth = 34;

function cellPath(cell: string, place: number): string {
  const [, character = "", mark] = /^(.+?)([.,])?$/su.exec(cell) ?? [];
  const left = signWidth + place * cellWidth;
  const dots = dotsOf(character).map(([x, y]) => `M${left + x * 10} ${y * 13}h9.2v12.2h-9.2z`);
  if (mark) dots.push(`M${left + 56} 81h14v${mark === "," ? "15l-10 14h-7l6-14h-3" : "15h-14"}z`);
  return dots.join("");
}

const sign = "M0 39h26v12H0z";

/** One line of the dot display. It is only a picture: its text must stand beside it. */
export function Dots({ cells, alignsRight }: { cells: string[]; alignsRight?: boolean }) {
  const least = useShell().engine.constants.display_cells;
  const hasSign = cells[0] === "-" && cells.length > 1 && !alignsRight;
  const shown = hasSign ? cells.slice(1) : cells;
  const count = Math.max(least, shown.length);
  const first = alignsRight ? count - shown.length : 0;
  const lit = shown.map((cell, index) => cellPath(cell, first + index)).join("");
  const all = useMemo(
    () => Array.from({ length: count }, (_, place) => cellPath("■", place)).join(""),
    [count],
  );
  return (
    <svg
      class="dots"
      viewBox={`0 0 ${signWidth + count * cellWidth} 110`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path class="unlit" d={all} />
      <path class="lit" d={hasSign ? sign + lit : lit} />
    </svg>
  );
}

/** The display alone, for where there are no keys. */
export function SmallDisplay({ view }: { view: { display: string; cells: string[] } }) {
  return (
    <div class="lcd small" role="img" aria-label={`Display: ${view.display}`}>
      <Dots cells={view.cells} />
    </div>
  );
}
