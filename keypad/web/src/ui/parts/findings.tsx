import type { CheckReport, Diagnostic, TextToLoad } from "../../engine/protocol.ts";
import { useModelTitle } from "../context.ts";
import { Button, classes } from "./controls.tsx";
import { Icon } from "./icons.tsx";
import { Message } from "./message.tsx";
import "./findings.css";

/** The options that a remedy changes. */
export type Remedy = Omit<TextToLoad, "text">;

const mostFindings = 100;

export function Findings(props: {
  findings: Diagnostic[];
  onRow?(row: number): void;
  onRemedy?(remedy: Remedy): void;
}) {
  const titleOf = useModelTitle();
  const { findings, onRow, onRemedy } = props;
  const remedyFor = ({ remedy, model }: Diagnostic) => {
    if (remedy === "renumber")
      return (
        <Button label="Take the lines in order" onClick={() => onRemedy?.({ renumber: true })} />
      );
    if (remedy === "use_model" && model)
      return <Button label={`Use an ${titleOf(model)}`} onClick={() => onRemedy?.({ model })} />;
    return null;
  };
  if (findings.length === 0) return null;
  return (
    <ul class="findings">
      {findings.slice(0, mostFindings).map((finding, index) => {
        const { severity, row, line, message } = finding;
        const place = line ?? (row ? `row ${row}` : null);
        return (
          <li key={index}>
            <span class={`tag ${severity}`}>{severity}</span>
            <span>
              {place &&
                (onRow && row ? (
                  <button type="button" class="place" onClick={() => onRow(row)}>
                    {place}
                  </button>
                ) : (
                  <code>{place}</code>
                ))}{" "}
              <Message text={message} /> {onRemedy && remedyFor(finding)}
            </span>
          </li>
        );
      })}
      {findings.length > mostFindings && <li>And {findings.length - mostFindings} more.</li>}
    </ul>
  );
}

/** The opening sentence of a check, in the colour of its worst finding. */
export function Verdict({ report, refusal }: { report: CheckReport | null; refusal: string }) {
  const has = (severity: string) => report?.findings.some((found) => found.severity === severity);
  const isBad = !report || has("error");
  const isDoubtful = !isBad && has("warning");
  return (
    <p class={classes({ verdict: true, refused: isBad, doubtful: isDoubtful })} role="status">
      <Icon name={isBad || isDoubtful ? "alert" : "check"} />
      <span>
        <Message text={report?.summary ?? refusal} />
      </span>
    </p>
  );
}

/** `15.0`, as the calculator gives a size. */
export function bytesText(bytes: number): string {
  return bytes.toFixed(1);
}
