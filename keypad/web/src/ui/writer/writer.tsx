import { useEffect, useRef } from "preact/hooks";
import type { Action } from "../../engine/protocol.ts";
import { useCall, useShell } from "../context.ts";
import { textOf } from "../files.ts";
import { PlotCard } from "../panes/plot.tsx";
import { Button, Card, classes, Scroller } from "../parts/controls.tsx";
import { bytesText, Findings, type Remedy, Verdict } from "../parts/findings.tsx";
import { Message } from "../parts/message.tsx";
import { Debugger } from "./debugger.tsx";
import type { Draft } from "./draft.ts";
import { type Checked, caretRow, Editor, rowHeight } from "./editor.tsx";
import "./writer.css";

/** How the text stands to the calculator. On a phone it is all that is in view beneath the editor. */
function DraftState({ draft, checked }: { draft: Draft; checked: Checked | undefined }) {
  const { frame, showsCalculator } = useShell();
  const { notice } = frame.keypad;
  const error = checked?.diagnostics.find(({ severity }) => severity === "error");
  const complaint = !showsCalculator && notice.is_error && notice.text;
  const fault = draft.isAhead && error ? `Not in the calculator: ${error.message}` : complaint;
  const advice = draft.isAhead
    ? "Edited. It goes into the calculator when you leave the editor, or with Ctrl-Enter."
    : "This is the calculator’s program. Click a line’s number for a breakpoint.";
  return (
    <div class="row aside state">
      <span class={classes({ bad: fault })} role="status">
        <Message text={fault || advice} />
      </span>
      {draft.isAhead && (error || notice.is_error) && (
        <Button quiet icon="undo" label="Discard the edits" onClick={draft.revert} />
      )}
    </div>
  );
}

function EditorAndDebugger({ draft }: { draft: Draft }) {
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
    <div class="writer">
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
                onClick={() => engine.act({ type: "task", task: "save" })}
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
          <DraftState draft={draft} checked={checked} />
        </Card>
        <section class="card check-pane">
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

/** On the other pages it only says if an edit has been left out of the calculator. */
export function Writer({ draft }: { draft: Draft }) {
  const { page, frame, go } = useShell();
  if (page === "write") return frame.source === null ? null : <EditorAndDebugger draft={draft} />;
  if (page !== "calculator" || !draft.isRefused) return null;
  return (
    <div class="notice bad row banner unloaded" role="status">
      <span>Your edited listing does not load, so the calculator still has the old program.</span>
      <Button label="Back to the editor" onClick={() => go("write")} />
    </div>
  );
}
