import { useState } from "preact/hooks";
import { useCall, useShell } from "../context.ts";
import { Button } from "../parts/controls.tsx";
import { bytesText, Findings } from "../parts/findings.tsx";
import { Dialog } from "./dialog.tsx";

const levels = { x: "X", y: "Y", z: "Z", t: "T", l: "LASTx" };

export function ShrinkDialog() {
  const { engine, frame, showDialog } = useShell();
  const [keep, setKeep] = useState("xyztl");
  const { source: text, keypad } = frame;
  const reply = useCall("shrink", text === null ? null : { text, model: keypad.model_name, keep });
  const outcome = reply?.given.keep === keep && reply.given.text === text ? reply.value : null;
  const shrunk = outcome?.result;
  const take = (text: string) => {
    showDialog(null);
    engine.act({
      type: "open_text",
      name: "the smaller program",
      text,
      on_clash: "replace_all",
      is_edit: true,
    });
  };
  return (
    <Dialog title="Shrink" wide>
      <fieldset class="row">
        <legend class="empty">Stack levels that must be the same at each halt</legend>
        {Object.entries(levels).map(([letter, name]) => (
          <label class="tick" key={letter}>
            <input
              type="checkbox"
              checked={keep.includes(letter)}
              disabled={keep === letter}
              onChange={() =>
                setKeep(keep.includes(letter) ? keep.replace(letter, "") : keep + letter)
              }
            />
            {name}
          </label>
        ))}
      </fieldset>
      <p class="prose" role="status">
        {outcome ? shrunk?.summary.join("\n") : "Searching…"}
      </p>
      <Findings findings={outcome?.diagnostics ?? []} />
      <ul class="savings">
        {shrunk?.savings.map((saving, index) => (
          <li key={index}>
            <b class="good">−{saving.bytes}</b>
            <div>
              <code>
                {saving.lines[0]} <del>{saving.before.join(" · ")}</del>{" "}
                {saving.after.length > 0 && <ins>{saving.after.join(" · ")}</ins>}
              </code>
              <p class="empty">{saving.reason}</p>
            </div>
          </li>
        ))}
      </ul>
      {shrunk && shrunk.bytes < shrunk.bytes_before && (
        <Button
          primary
          label={`Use the program of ${bytesText(shrunk.bytes)} bytes`}
          onClick={() => take(shrunk.listing)}
        />
      )}
    </Dialog>
  );
}
