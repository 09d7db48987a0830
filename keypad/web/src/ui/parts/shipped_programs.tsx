import { type Reading, useShell } from "../context.ts";

/** The programs that come with hp32. */
export function ShippedPrograms({ onPick }: { onPick(reading: Reading): void }) {
  return (
    <div class="shipped">
      {useShell().engine.constants.programs.map(({ name, title, text }) => (
        <button type="button" class="option" key={name} onClick={() => onPick({ name, text })}>
          <b>{name}</b> <span>{title}</span>
        </button>
      ))}
    </div>
  );
}
