import { useState } from "preact/hooks";
import type { CheckReport, Diagnostic, TextToLoad } from "../../engine/protocol.ts";
import { useCall, useModelTitle } from "../context.ts";
import { Card, classes } from "../parts/controls.tsx";
import { bytesText, Findings } from "../parts/findings.tsx";
import { Icon } from "../parts/icons.tsx";

const isSame = (first: Diagnostic) => (second: Diagnostic) =>
  first.message === second.message && first.row === second.row;

/** Each label beside what was published, with a field for the reader's own checksum. */
export function Checksums({ report, given }: { report: CheckReport; given: TextToLoad }) {
  const titleOf = useModelTitle();
  const [keyed, setKeyed] = useState<Record<string, string>>({});
  const got = Object.entries(keyed)
    .filter(([, checksum]) => checksum.length === 4)
    .map((entry) => entry.join("="));
  const reply = useCall("check", got.length > 0 ? { ...given, got } : null)?.value;
  const slips = (reply?.result?.findings ?? reply?.diagnostics ?? []).filter(
    (finding) => !report.findings.some(isSame(finding)),
  );
  const rows = [
    ...report.labels.map((size) => ({ ...size, id: size.label, name: size.label ?? "top" })),
    ...report.equations.map((size, index) => ({
      ...size,
      id: `${index + 1}`,
      name: `Eqn ${index + 1}`,
    })),
  ];
  return (
    <Card
      title="Checksums"
      aside={`${bytesText(report.bytes)} bytes on an ${titleOf(report.model)}`}
    >
      <table class="checksums">
        <thead>
          <tr>
            <th>Label</th>
            <th>Bytes</th>
            <th>Checksum</th>
            <th>Published</th>
            <th>Yours</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(
            ({ id, name, bytes, checksum, verdict, published_checksum, published_model }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{bytesText(bytes)}</td>
                <td>{checksum ?? "unknown"}</td>
                <td class={classes({ good: verdict === "match", bad: verdict === "mismatch" })}>
                  {published_checksum ?? "–"} {verdict === "match" && <Icon name="check" />}
                  {verdict === "mismatch" && <Icon name="close" />}
                  <span class="unseen">{verdict}</span>
                  {published_model && <small>on an {titleOf(published_model)}</small>}
                </td>
                <td>
                  {id && (
                    <input
                      aria-label={`Your checksum for ${name}`}
                      class={classes({ good: checksum && keyed[id] === checksum })}
                      maxLength={4}
                      autocapitalize="characters"
                      spellcheck={false}
                      onInput={(event) =>
                        setKeyed({ ...keyed, [id]: event.currentTarget.value.toUpperCase() })
                      }
                    />
                  )}
                </td>
              </tr>
            ),
          )}
        </tbody>
      </table>
      <div class="slips" role="status">
        {got.length === 0 && (
          <p class="empty">
            Does your own calculator show another checksum? Type it under “Yours”, and hp32 looks
            for the slip that explains it.
          </p>
        )}
        <Findings findings={slips} />
      </div>
    </Card>
  );
}
