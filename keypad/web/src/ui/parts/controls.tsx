import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icons.tsx";

/** The names whose values are true, as a `class`. */
export function classes(names: Record<string, unknown>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Only the icon is seen. */
  bare?: boolean;
  primary?: boolean;
  quiet?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function Button({ label, icon, bare, primary, quiet, pressed, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes({ button: true, bare, primary, quiet })}
      title={bare ? label : undefined}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      <span class={bare ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

export function CopyButton({ text }: { text: string }) {
  const [last, setLast] = useState({ text: "", label: "" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, label: "Copied" });
    } catch {
      setLast({ text, label: "Select it and copy by hand" });
    }
  };
  const label = (last.text === text && last.label) || "Copy";
  return <Button icon="copy" label={label} disabled={!text} onClick={copy} />;
}

/** A row of buttons of which one is chosen. */
export function Choice<Value extends string>(props: {
  label: string;
  values: readonly Value[];
  value: Value | undefined;
  onChange(value: NoInfer<Value>, index: number): void;
}) {
  return (
    <fieldset class="choice" aria-label={props.label}>
      {props.values.map((value, index) => (
        <button
          type="button"
          key={value}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value, index)}
        >
          {value}
        </button>
      ))}
    </fieldset>
  );
}

export function Card(props: {
  title: string;
  class?: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class={`card ${props.class ?? ""}`}>
      <div class="card-head">
        <h2>{props.title}</h2>
        {props.aside && <div class="aside">{props.aside}</div>}
      </div>
      {props.children}
    </section>
  );
}

/**
 * A pane that the keyboard can scroll. When `follow` changes, it brings its last `.current` row
 * into view, or else its end.
 */
export function Scroller(props: { label: string; follow?: unknown; children: ComponentChildren }) {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const pane = ref.current;
    if (!pane || props.follow === undefined) return;
    const row = [...pane.querySelectorAll<HTMLElement>(".current")].at(-1);
    pane.scrollTop = row ? row.offsetTop - pane.clientHeight / 2 + 12 : pane.scrollHeight;
  }, [props.follow]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus.
    <section class="scroller" aria-label={props.label} tabIndex={0} ref={ref}>
      {props.children}
    </section>
  );
}
