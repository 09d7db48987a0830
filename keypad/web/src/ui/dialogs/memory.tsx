import { useState } from "preact/hooks";
import { useShell } from "../context.ts";
import { chooseFile, download } from "../files.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "./dialog.tsx";

function ExportButton() {
  const { engine } = useShell();
  const save = async () => download("hp32-memory.txt", await engine.exportMemory());
  return <Button icon="save" label="Export memory" onClick={save} />;
}

/** The ways out when memory is not being kept. */
function Remedies() {
  const { engine, frame } = useShell();
  const [isSure, setSure] = useState(false);
  switch (frame.storage.state) {
    case "scratch":
      return <Button label="Back to my calculator" onClick={() => engine.closeScratch()} />;
    case "elsewhere":
      return <Button label="Reload" onClick={() => location.reload()} />;
    case "damaged":
      return (
        <>
          <Button
            icon="save"
            label="Save what is stored"
            onClick={() => download("hp32-stored.txt", engine.storedText() ?? "")}
          />
          <Button
            label={isSure ? "Yes, discard it for good" : "Discard it"}
            onClick={() => (isSure ? engine.discardStored() : setSure(true))}
          />
        </>
      );
    default:
      return null;
  }
}

export function StorageBanner() {
  const { state, message } = useShell().frame.storage;
  if (state === "kept") return null;
  return (
    <div class={`notice row banner ${state === "scratch" ? "" : "bad"}`} role="status">
      <span>{message}</span>
      <Remedies />
      {state !== "scratch" && <ExportButton />}
    </div>
  );
}

export function MemoryDialog() {
  const { engine, frame, showDialog } = useShell();
  const { state, message } = frame.storage;
  const importMemory = () =>
    chooseFile(engine, ({ name, text }) => {
      showDialog(null);
      engine.importMemory(name, text);
    });
  return (
    <Dialog title="Memory">
      <p class={state === "kept" ? "good" : "notice"}>
        {message || "Everything in this calculator is kept in this browser, as you go."}
      </p>
      <p>
        An export holds the stack, variables, modes, programs and equations. The terminal’s{" "}
        <code>hp32 --state</code> opens the same file. An import replaces all of memory, and Undo
        takes it back.
      </p>
      <div class="row">
        <ExportButton />
        <Button icon="open" label="Import memory" onClick={importMemory} />
        <Remedies />
      </div>
    </Dialog>
  );
}
