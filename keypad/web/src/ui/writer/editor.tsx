import type { RefObject } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Calls, Diagnostic, ListingView, SizeReport } from "../../engine/protocol.ts";
import { useShell } from "../context.ts";
import { classes } from "../parts/controls.tsx";
import { bytesText } from "../parts/findings.tsx";
import type { Draft } from "./draft.ts";

export type Checked = ReturnType<Calls["check"]>;

export const rowHeight = 24;
/** Only the rows near those in view are drawn. */
const rowsDrawn = 80;

/** What stands in the margins of one row of the text. */
interface Margin {
  line?: Checked["lines"][number];
  /** Rows have names even while the text does not load. */
  name?: string | null;
  size?: SizeReport;
  severity?: Diagnostic["severity"];
}

function marginsOf(checked: Checked | undefined): Map<number, Margin> {
  const margins = new Map<number, Margin>();
  const add = (row: number, part: Margin) => margins.set(row, { ...part, ...margins.get(row) });
  const lines = checked?.lines ?? [];
  for (const line of lines) add(line.row, { line });
  for (const { row, line } of checked?.rows ?? []) add(row, { name: line });
  let first = 0;
  for (const size of checked?.result?.labels ?? []) {
    add(lines[first]?.row ?? 0, { size });
    first += size.lines;
  }
  const findings = checked?.result?.findings ?? checked?.diagnostics ?? [];
  for (const severity of ["error", "warning", "note"] as const) {
    for (const finding of findings)
      if (finding.row && finding.severity === severity) add(finding.row, { severity });
  }
  return margins;
}

export function caretRow(field: HTMLTextAreaElement): number {
  return field.value.slice(0, field.selectionStart).split("\n").length;
}

interface Props {
  draft: Draft;
  checked: Checked | undefined;
  /** Null while the text and the calculator's program differ. */
  listing: ListingView | null;
  field: RefObject<HTMLTextAreaElement | null>;
  onBreakpointKey(): void;
}

/** A plain text field whose own letters are invisible, over a coloured copy of its rows. */
export function Editor({ draft, checked, listing, field, onBreakpointKey }: Props) {
  const { engine } = useShell();
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const rows = useMemo(() => draft.text.split("\n"), [draft.text]);
  const margins = useMemo(() => marginsOf(checked), [checked]);
  const lines = useMemo(
    () => new Map(listing?.lines.map((line) => [line.address, line])),
    [listing],
  );
  const first = Math.max(0, Math.floor(scroll.top / rowHeight) - 10);

  const drawRow = (text: string, index: number) => {
    const { line, name, size, severity } = margins.get(first + index + 1) ?? {};
    const live = line && lines.get(line.address);
    const [, code, comment] = /^([^;]*)(.*)$/s.exec(text) ?? [];
    return (
      <div
        key={first + index}
        class={classes({
          "source-row": true,
          label: size,
          current: live && live.address === listing?.current,
          [`has-${severity}`]: severity,
          [`heat-${live?.heat}`]: live?.heat,
        })}
      >
        {line ? (
          <button
            type="button"
            class="margin"
            tabIndex={-1}
            aria-label={`Breakpoint at ${line.name}`}
            aria-pressed={live?.has_breakpoint ?? false}
            onClick={() => engine.act({ type: "toggle_breakpoint", line: line.address })}
          >
            {line.name}
          </button>
        ) : (
          <span class="margin">{name}</span>
        )}
        <pre aria-hidden="true" style={{ textIndent: `${-scroll.left}px` }}>
          <span>{code}</span>
          {comment}
        </pre>
        {size && (
          <span
            class={classes({
              size: true,
              good: size.verdict === "match",
              bad: size.verdict === "mismatch",
            })}
          >
            {bytesText(size.bytes)} {size.checksum}
          </span>
        )}
        {!!live?.count && <span class="count">{live.count}×</span>}
      </div>
    );
  };

  return (
    <div class="editor">
      <div style={{ transform: `translateY(${first * rowHeight - scroll.top}px)` }}>
        {rows.slice(first, first + rowsDrawn).map(drawRow)}
      </div>
      <textarea
        ref={field}
        aria-label="Listing"
        placeholder={"LBL A\nx²\nRTN"}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={draft.text}
        onInput={(event) => draft.edit(event.currentTarget.value)}
        onBlur={draft.apply}
        onScroll={({ currentTarget }) =>
          setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })
        }
        onKeyDown={(event) => {
          const isApply = event.key === "Enter" && (event.ctrlKey || event.metaKey);
          if (!isApply && event.key !== "F9") return;
          event.preventDefault();
          draft.apply();
          if (!isApply) onBreakpointKey();
        }}
      />
    </div>
  );
}
