import { useState } from "preact/hooks";
import type { CheckReport, ModelName, TextToLoad } from "../../engine/protocol.ts";
import { Legend, spoken } from "../calculator/legend.tsx";
import { useCall, useModelTitle, useShell } from "../context.ts";
import { Button, Card } from "../parts/controls.tsx";
import { Findings } from "../parts/findings.tsx";

function Keys({ keys }: { keys: string }) {
  return (
    <>
      {[...keys.matchAll(/\[(.+?)\]/g)].map(([, key = ""], index) => (
        <kbd key={index} data-key={key}>
          <span class="unseen">{spoken[key] ?? key}</span>
          <span aria-hidden="true">
            <Legend text={key} />
          </span>
        </kbd>
      ))}
    </>
  );
}

/** The keys to press on a real calculator, line by line. */
export function Sheet(props: { name: string; report: CheckReport; given: TextToLoad }) {
  const { models } = useShell().engine.constants;
  const titleOf = useModelTitle();
  const [model, setModel] = useState(props.report.model);
  const sheet = useCall("sheet", { ...props.given, model })?.value;
  return (
    <Card
      title="Keying sheet"
      aside={
        <>
          <select
            aria-label="Model"
            value={model}
            onChange={(event) => setModel(event.currentTarget.value as ModelName)}
          >
            {models.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
          <Button icon="print" label="Print" disabled={!sheet?.result} onClick={() => print()} />
        </>
      }
    >
      {sheet && !sheet.result && <Findings findings={sheet.diagnostics} />}
      {sheet?.result && (
        <table class="sheet">
          <caption>
            {props.name}: the keys of an {titleOf(model)}
          </caption>
          <thead>
            <tr>
              <th>Line</th>
              <th>Press</th>
              <th>Meaning</th>
            </tr>
          </thead>
          <tbody>
            {sheet.result.map(({ line, purpose, keys, legends }, index) =>
              keys ? (
                <tr key={index}>
                  <th scope="row">
                    <span>{line}</span> {purpose}
                  </th>
                  <td>
                    <Keys keys={keys} />
                  </td>
                  <td>{legends}</td>
                </tr>
              ) : (
                <tr key={index} class="remark">
                  <td colSpan={3}>{[line, purpose, legends].join(" ")}</td>
                </tr>
              ),
            )}
          </tbody>
        </table>
      )}
    </Card>
  );
}
