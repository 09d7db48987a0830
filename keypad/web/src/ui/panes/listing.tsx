import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { ListingView } from "../../engine/protocol.ts";
import { classes, Scroller } from "../parts/controls.tsx";

/** Program memory or the equation list, following the calculator's pointer. */
export function Listing({ view }: { view: ListingView }) {
  const rows = useMemo(
    () =>
      view.lines.map((line) => (
        <Fragment key={line.address}>
          {line.heading.length > 0 && <div class="heading">{line.heading.join("\n")}</div>}
          <div
            class={classes({
              line: true,
              label: line.is_label,
              current: line.address === view.current,
              breakpoint: line.has_breakpoint,
            })}
            aria-current={line.address === view.current}
          >
            <span class="name">{line.name}</span>
            <span class="instruction">{line.instruction}</span>
            <span class="comment">{line.comment}</span>
          </div>
        </Fragment>
      )),
    [view],
  );
  return (
    <Scroller label="Listing" follow={`${view.current} ${view.last} ${view.bytes}`}>
      {rows}
    </Scroller>
  );
}
