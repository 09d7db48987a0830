import type { RegistersView, RegisterView } from "../../engine/protocol.ts";
import { Card, classes } from "../parts/controls.tsx";
import "./panes.css";

export function StackCard({ registers }: { registers: RegistersView }) {
  return (
    <Card title="Stack" aside={!registers.lifts && "the next number replaces X"}>
      <dl class="stack">
        {registers.stack.map(({ name, value, has_changed }) => (
          <div key={name} class={classes({ [`level-${name}`]: true, changed: has_changed })}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

/** With `onWatch`, a variable is a button that makes the debugger stop when it changes. */
export function VariablesCard(props: { registers: RegistersView; onWatch?(name: string): void }) {
  const { registers, onWatch } = props;
  const variable = ({ name, value, has_changed, is_indexed, is_watched }: RegisterView) => {
    const look = classes({ variable: true, changed: has_changed, indexed: is_indexed });
    const content = (
      <>
        <b>{name}</b> {value}
      </>
    );
    return onWatch ? (
      <button
        type="button"
        class={look}
        title={`Stop when ${name} changes`}
        aria-pressed={is_watched}
        onClick={() => onWatch(name)}
      >
        {content}
      </button>
    ) : (
      <span class={look}>{content}</span>
    );
  };
  const pointer = registers.indexed && `(i) is ${registers.indexed} · `;
  return (
    <Card title="Variables" aside={`${pointer}${registers.free_bytes} bytes free`}>
      {registers.variables.length === 0 && <p class="empty">All are zero.</p>}
      <ul class="variables">
        {registers.variables.map((register) => (
          <li key={register.name}>{variable(register)}</li>
        ))}
      </ul>
      {registers.returns.length > 0 && (
        <p class="returns">
          Returns, {registers.returns.length} of {registers.return_levels}:{" "}
          <code>{registers.returns.join(" ")}</code>
        </p>
      )}
    </Card>
  );
}
