import { useState } from "preact/hooks";
import type { CheckReport, TextToLoad } from "../../engine/protocol.ts";
import { type Reading, useCall, useModelTitle, useShell } from "../context.ts";
import { SaveForm } from "../dialogs/save.tsx";
import { chooseFile, pasted } from "../files.ts";
import { Button, Card, Choice } from "../parts/controls.tsx";
import { Findings, type Remedy, Verdict } from "../parts/findings.tsx";
import { ShippedPrograms } from "../parts/shipped_programs.tsx";
import { Checksums } from "./checksums.tsx";
import { Fates } from "./fates.tsx";
import { Sheet } from "./sheet.tsx";
import "./reader.css";

function Welcome({ text }: { text: string }) {
  const { engine, read } = useShell();
  const [typed, setTyped] = useState(text);
  const take = (text: string) => text.trim() && read(pasted(text));
  return (
    <div class="stacked">
      <section class="card drop">
        <h2>Paste a page, or drop a file</h2>
        <p>
          A whole forum post or museum page will do. hp32 finds the program in it, checks it against
          the published checksums, and runs it.
        </p>
        <textarea
          rows={text ? 18 : 5}
          aria-label="A listing, or a page that has one"
          placeholder="Paste here"
          defaultValue={text}
          spellcheck={false}
          onInput={(event) => {
            const { value } = event.currentTarget;
            if (!typed && event.inputType?.startsWith("insertFrom")) take(value);
            else setTyped(value);
          }}
        />
        <div class="row">
          {typed && <Button primary label="Check it" onClick={() => take(typed)} />}
          <Button
            primary={!typed}
            icon="open"
            label="Choose a file"
            onClick={() => chooseFile(engine, read)}
          />
        </div>
      </section>
      <Card title="Or try one of these">
        <ShippedPrograms onPick={read} />
      </Card>
    </div>
  );
}

function Entries({ report, given }: { report: CheckReport; given: TextToLoad }) {
  const { engine, go, showsCalculator } = useShell();
  const run = (label: string) => {
    engine.openScratch({ ...given, model: report.model, label });
    if (!showsCalculator) go("calculator");
  };
  return (
    <ul class="entries">
      {report.entries.map(({ label, text }, index) => (
        <li key={label}>
          <Button
            primary={index === 0}
            icon="play"
            label={label ? `Run ${label}` : "Run"}
            onClick={() => run(label ?? "")}
          />
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}

function Fit({ report }: { report: CheckReport }) {
  const titleOf = useModelTitle();
  return (
    <Card title="Models and examples">
      <ul class="findings">
        {report.models.map(({ model, fits, text }) => (
          <li key={model}>
            <span class={`tag model ${fits ? "taken" : "refused"}`}>{titleOf(model)}</span>
            {text}
          </li>
        ))}
        {report.examples.map(({ keys, expected, passed }, index) => (
          <li key={index}>
            <span class={`tag model ${passed ? "taken" : "refused"}`}>
              {passed ? "passes" : "fails"}
            </span>
            <code>
              {keys} ⇒ {expected}
            </code>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const tabs = ["Checksums", "The page", "Keying sheet", "Save as"] as const;

function Report({ reading, onLeave }: { reading: Reading; onLeave(text: string): void }) {
  const { engine, page, go, showsCalculator } = useShell();
  const [options, setOptions] = useState<Remedy>({});
  const [chosenTab, setTab] = useState<(typeof tabs)[number]>("Checksums");
  const [row, setRow] = useState<number>();
  const { text } = reading;
  const reply = useCall("check", { text, ...options });
  if (page !== "read") return null;
  if (!reply) return <p role="status">Reading…</p>;

  const { given } = reply;
  const { result: report, diagnostics, rows, versions } = reply.value;
  const tab = report ? chosenTab : "The page";
  const change = (remedy: Remedy) => setOptions({ ...options, ...remedy });
  const showRow = (row: number) => {
    setRow(row);
    setTab("The page");
  };
  const addToMemory = async () => {
    // The calculator takes a text as it stands, so one that needed a remedy goes in clean.
    const isMended = given.renumber || given.model;
    const clean = isMended && (await engine.call("print", { ...given, format: "clean" })).result;
    if (!engine.closeScratch()) return;
    engine.act({
      type: "open_text",
      ...reading,
      ...(clean ? { text: clean } : { version: given.version }),
    });
    if (!showsCalculator) go("calculator");
  };
  return (
    <div class="stacked report">
      <Card
        title={reading.name}
        aside={
          <>
            {report && (
              <Button quiet icon="plus" label="Add to my calculator" onClick={addToMemory} />
            )}
            {typeof text === "string" && (
              <Button quiet icon="write" label="Edit" onClick={() => onLeave(text)} />
            )}
            <Button quiet icon="close" label="Read another" onClick={() => onLeave("")} />
          </>
        }
      >
        <Verdict report={report} refusal="No program was taken from this text." />
        {versions.length > 1 && (
          <Choice
            label="Version"
            values={versions.map((words, index) => `${index + 1}. ${words}`)}
            value={given.version ? `${given.version}. ${versions[given.version - 1]}` : undefined}
            onChange={(_, index) => change({ version: index + 1 })}
          />
        )}
        {report && <Entries report={report} given={given} />}
        <Findings findings={report?.findings ?? diagnostics} onRow={showRow} onRemedy={change} />
      </Card>
      {report && <Choice label="Details" values={tabs} value={tab} onChange={setTab} />}
      {report && (
        <div class="stacked" hidden={tab !== "Checksums"}>
          <Checksums report={report} given={given} />
          <Fit report={report} />
        </div>
      )}
      {tab === "The page" && <Fates rows={rows} focus={row} />}
      {report && tab === "Keying sheet" && (
        <Sheet name={reading.name} report={report} given={given} />
      )}
      {tab === "Save as" && (
        <Card title="Save in another format" class="save-form">
          <SaveForm listing={given} />
        </Card>
      )}
    </div>
  );
}

/** It stays alive on the other pages, so that a reading is still there on coming back. */
export function Reader({ reading }: { reading: Reading | null }) {
  const { page, read } = useShell();
  const [text, setText] = useState("");
  const leave = (toEdit: string) => {
    setText(toEdit);
    read(null);
  };
  if (reading) return <Report key={reading} reading={reading} onLeave={leave} />;
  return page === "read" ? <Welcome text={text} /> : null;
}
