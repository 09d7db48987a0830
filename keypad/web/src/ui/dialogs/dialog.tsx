import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useShell } from "../context.ts";
import { Button } from "../parts/controls.tsx";
import "./dialogs.css";

/** Modal for as long as it is rendered. */
export function Dialog(props: {
  title: string;
  wide?: boolean;
  onClose?(): void;
  onKeyDown?(event: KeyboardEvent): void;
  children: ComponentChildren;
}) {
  const { showDialog } = useShell();
  const ref = useRef<HTMLDialogElement>(null);
  const close = props.onClose ?? (() => showDialog(null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={props.wide ? "wide" : undefined}
      aria-label={props.title}
      onCancel={close}
      onKeyDown={props.onKeyDown}
      onMouseDown={(event) => event.target === ref.current && close()}
    >
      <div class="dialog-body">
        <div class="dialog-head">
          <h2>{props.title}</h2>
          <Button bare quiet icon="close" label="Close" onClick={close} />
        </div>
        {props.children}
      </div>
    </dialog>
  );
}
