import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TextRow } from "../../engine/protocol.ts";
import { Button, Card, classes } from "../parts/controls.tsx";
import { Message } from "../parts/message.tsx";

const rowsAtOnce = 2000;

/** The text as it was given, with what became of each row. `focus` is a row to bring into view. */
export function Fates({ rows, focus }: { rows: TextRow[]; focus?: number }) {
  const [asked, setAsked] = useState(rowsAtOnce);
  const count = Math.max(asked, rows.findIndex(({ row }) => row === focus) + 50);
  const list = useRef<HTMLOListElement>(null);
  useEffect(
    () => void list.current?.querySelector(".current")?.scrollIntoView({ block: "center" }),
    [focus],
  );
  const items = useMemo(
    () =>
      rows.slice(0, count).map(({ row, text, fate, line, cause }) => (
        <li key={row} class={classes({ [`fate-${fate}`]: true, current: row === focus })}>
          <span class="number">{row}</span>
          <span class={`tag ${fate === "line" ? "taken" : fate}`}>{line ?? fate}</span>
          <div>
            <pre>{text}</pre>
            {cause && (
              <p>
                <Message text={cause} />
              </p>
            )}
          </div>
        </li>
      )),
    [rows, count, focus],
  );
  return (
    <Card title="What became of each row">
      {rows.length === 0 && <p class="empty">This file has no rows of text.</p>}
      <ol class="fates" ref={list}>
        {items}
      </ol>
      {rows.length > count && (
        <Button
          label={`Show more of the ${rows.length} rows`}
          onClick={() => setAsked(count + rowsAtOnce)}
        />
      )}
    </Card>
  );
}
