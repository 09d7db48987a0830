import { useEffect, useState } from "preact/hooks";
import { useShell } from "../context.ts";
import { CopyButton } from "../parts/controls.tsx";
import { Dialog } from "./dialog.tsx";

export function ShareDialog() {
  const { engine, frame } = useShell();
  const [hasListing, setHasListing] = useState(true);
  const [keys, setKeys] = useState("");
  const [made, setMade] = useState({ link: "", error: "" });
  const listing = hasListing ? frame.source : "";
  const model = frame.keypad.model_name;
  useEffect(() => {
    if (listing === null) return;
    let isWanted = true;
    engine.shareLink({ listing: listing || undefined, model, keys: keys || undefined }).then(
      (link) => isWanted && setMade({ link, error: "" }),
      (error: Error) => isWanted && setMade({ link: "", error: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [engine, listing, model, keys]);
  return (
    <Dialog title="Share a link">
      <p>
        The link holds everything itself. It opens a scratch {frame.keypad.model}, and never touches
        the memory of whoever follows it.
      </p>
      <label class="tick">
        <input
          type="checkbox"
          checked={hasListing}
          onChange={(event) => setHasListing(event.currentTarget.checked)}
        />
        With the programs and equations in memory
      </label>
      <label class="setting">
        <span>Keys to play when it opens</span>
        <input
          placeholder="XEQ H 3 R/S"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setKeys(event.currentTarget.value)}
        />
      </label>
      <textarea
        readOnly
        rows={3}
        aria-label="Link"
        value={made.link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="notice bad" role="status">
        {made.error}
      </p>
      {location.protocol === "file:" && (
        <p class="empty">
          This page is a file on your device. Others can put the part from # onwards after the
          address of their own copy.
        </p>
      )}
      <div class="row">
        <CopyButton text={made.link} />
      </div>
    </Dialog>
  );
}
