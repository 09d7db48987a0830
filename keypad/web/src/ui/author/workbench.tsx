import { useEffect, useRef } from "preact/hooks";
import type { Action } from "../../engine/protocol.ts";
import { useCall, useShell } from "../context.ts";
import { textOf } from "../files.ts";
import { PlotCard } from "../panes/plot.tsx";
import { Button, Card, classes, Scroller } from "../parts/controls.tsx";
import { bytesText, Findings, type Remedy, Verdict } from "../parts/findings.tsx";
import { Debugger } from "./debugger.tsx";
import { type Draft, useDraft } from "./draft.ts";
import { type Checked, caretRow, Editor, rowHeight } from "./editor.tsx";
import "./workbench.css";

/** How the text stands to the calculator. On a phone it is all that is in view beneath the editor. */
function State({ draft, checked }: { draft: Draft; checked: Checked | undefined }) {
  const { frame, showsCalculator } = useShell();
  const { notice } = frame.keypad;
  const error = checked?.diagnostics.find(({ severity }) => severity === "error");
  const complaint = !showsCalculator && notice.is_error && notice.text;
  return (
    <div class="row aside state">
      <span class={classes({ bad: complaint || (draft.isAhead && error) })} role="status">
        {draft.isAhead && error
          ? `Not in the calculator: ${error.message}`
          : complaint ||
            (draft.isAhead
              ? "Edited. It goes into the calculator when you leave the editor, or with Ctrl-Enter."
              : "This is the calculator’s program. Click a line’s number for a breakpoint.")}
      </span>
      {draft.isAhead && (error || notice.is_error) && (
        <Button quiet icon="undo" label="Discard the edits" onClick={draft.revert} />
      )}
    </div>
  );
}

function Bench({ draft }: { draft: Draft }) {
  const { engine, frame, showDialog } = useShell();
  const field = useRef<HTMLTextAreaElement>(null);
  const { text } = draft;
  const model = frame.keypad.model_name;
  const here = useCall("check", { text, model }, draft.isAhead ? 120 : 0);
  // A text that this model refuses may load on another, to which the calculator will then move.
  const anywhere = useCall("check", here && !here.value.result ? { text: here.given.text } : null);
  const checked = (anywhere ?? here)?.value;
  const report = checked?.result ?? null;
  const listing = draft.isAhead ? null : frame.listing;
  const remarks = listing?.heat_remarks ?? [];

  function scrollTo(row: number) {
    const area = field.current;
    if (!area) return;
    const top = (row - 1) * rowHeight;
    if (top < area.scrollTop || top > area.scrollTop + area.clientHeight - 2 * rowHeight)
      area.scrollTop = top - area.clientHeight / 3;
  }
  function selectRow(row: number) {
    const rows = text.split("\n").slice(0, row);
    const end = rows.join("\n").length;
    field.current?.focus();
    field.current?.setSelectionRange(end - (rows.at(-1)?.length ?? 0), end);
    scrollTo(row);
  }
  function atCaret(action: (line: number) => Action) {
    const row = field.current ? caretRow(field.current) : 0;
    const line = checked?.lines.find((line) => line.row >= row);
    if (line) engine.act(action(line.address));
  }
  async function mend(remedy: Remedy) {
    const { result } = await engine.call("print", { text, format: "clean", ...remedy });
    if (result) draft.edit(textOf(result));
    field.current?.focus();
  }

  const pointerRow = checked?.lines.find(({ address }) => address === listing?.current)?.row;
  useEffect(() => {
    if (pointerRow && document.activeElement !== field.current) scrollTo(pointerRow);
  }, [pointerRow]);

  const isEmpty = !report && frame.listing?.last === 0 && !draft.isAhead;
  return (
    <div class="workbench">
      <div class="stacked writing">
        <Card
          title={report ? `Listing · ${bytesText(report.bytes)} bytes` : "Listing"}
          class="source"
          aside={
            <>
              <Button
                quiet
                icon="heat"
                label="Heat"
                pressed={remarks.length > 0}
                onClick={() => engine.act({ type: "task", task: "heat" })}
              />
              <Button
                quiet
                icon="shrink"
                label="Shrink"
                disabled={!report}
                onClick={() => showDialog("shrink")}
              />
              <Button quiet icon="open" label="Open" onClick={() => showDialog("open")} />
              <Button
                quiet
                icon="save"
                label="Save"
                disabled={!report}
                onClick={() => showDialog("save")}
              />
            </>
          }
        >
          <Editor
            draft={draft}
            checked={checked}
            listing={listing}
            field={field}
            onBreakpointKey={() => atCaret((line) => ({ type: "toggle_breakpoint", line }))}
          />
          <State draft={draft} checked={checked} />
        </Card>
        <section class="card judgement">
          <Scroller label="Check">
            {remarks.length > 0 && <p class="notice profile">{remarks.join(" ")}</p>}
            {isEmpty ? (
              <p class="empty">Memory has no program. Write one above, a line to a row.</p>
            ) : (
              checked && (
                <>
                  <Verdict report={report} refusal="This does not load." />
                  <Findings
                    findings={report?.findings ?? checked.diagnostics}
                    onRow={selectRow}
                    onRemedy={mend}
                  />
                </>
              )
            )}
          </Scroller>
        </section>
      </div>
      <div class="stacked">
        {frame.debugger && (
          <Debugger
            view={frame.debugger}
            labels={report?.labels.flatMap(({ label }) => label ?? []) ?? []}
            onRunToCaret={() => atCaret((line) => ({ type: "goal", kind: "line", line }))}
          />
        )}
        {frame.plot && <PlotCard plot={frame.plot} />}
      </div>
    </div>
  );
}

/** It stays alive on the other pages, so that no edit is lost. */
export function Workbench() {
  const { page, frame } = useShell();
  const draft = useDraft();
  return page === "write" && frame.source !== null ? <Bench draft={draft} /> : null;
}
