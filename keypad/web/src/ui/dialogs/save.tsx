import { useState } from "preact/hooks";
import type { ListingFormat, TextToLoad } from "../../engine/protocol.ts";
import { useCall, useShell } from "../context.ts";
import { download, textOf } from "../files.ts";
import { Button, Choice, CopyButton } from "../parts/controls.tsx";
import { Findings } from "../parts/findings.tsx";
import { Dialog } from "./dialog.tsx";

const formats = {
  Listing: { format: "clean", ending: ".hp32" },
  "Forum post": { format: "bbcode", ending: "-post.txt" },
  Keystrokes: { format: "keystrokes", ending: "-keys.txt" },
  DM32: { format: "d32", ending: ".d32" },
  Emu42: { format: "raw", ending: ".raw" },
} satisfies Record<string, { format: ListingFormat; ending: string }>;
type FormatName = keyof typeof formats;

/** Shows a listing in the chosen format, to be copied or downloaded. */
export function SaveForm({ listing }: { listing: TextToLoad | null }) {
  const [chosen, choose] = useState<FormatName>("Listing");
  const [name, setName] = useState("program");
  const [ascii, setAscii] = useState(false);
  const { format, ending } = formats[chosen];
  const reply = useCall("print", listing && { ...listing, format, ascii });
  const printed = reply?.given.format === format ? reply.value : null;
  const bytes = printed?.result;
  const text = bytes && format !== "raw" ? textOf(bytes) : "";
  return (
    <>
      <div class="row">
        <Choice
          label="Format"
          values={Object.keys(formats) as FormatName[]}
          value={chosen}
          onChange={choose}
        />
        <label class="tick">
          <input type="checkbox" onChange={(event) => setAscii(event.currentTarget.checked)} />
          ASCII only
        </label>
      </div>
      <textarea
        readOnly
        rows={12}
        wrap="off"
        aria-label="Preview"
        value={text}
        placeholder={bytes ? `${bytes.length} bytes, with no text to show` : ""}
      />
      <Findings findings={printed?.diagnostics ?? []} />
      <div class="row">
        <input
          aria-label="File name"
          size={12}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button
          primary
          icon="save"
          label={`Download ${ending.replace(/^-\w+/, "")}`}
          disabled={!bytes}
          onClick={() => bytes && download(name + ending, bytes)}
        />
        <CopyButton text={text} />
      </div>
    </>
  );
}

export function SaveDialog() {
  const { source, keypad } = useShell().frame;
  return (
    <Dialog title="Save the program" wide>
      <SaveForm listing={source === null ? null : { text: source, model: keypad.model_name }} />
    </Dialog>
  );
}
