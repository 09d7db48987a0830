import { type Reading, useShell } from "../context.ts";
import { chooseFile } from "../files.ts";
import { Button } from "../parts/controls.tsx";
import { ShippedPrograms } from "../parts/shipped_programs.tsx";
import { Dialog } from "./dialog.tsx";

export function OpenDialog() {
  const { engine, showDialog } = useShell();
  const open = (reading: Reading) => {
    showDialog(null);
    engine.act({ type: "open_text", ...reading });
  };
  return (
    <Dialog title="Add a program to memory" wide>
      <div class="row">
        <Button
          primary
          icon="open"
          label="Choose a file"
          onClick={() => chooseFile(engine, open)}
        />
        <span class="empty">A listing, a saved web page, or a .d32 or .raw file.</span>
      </div>
      <ShippedPrograms onPick={open} />
    </Dialog>
  );
}
