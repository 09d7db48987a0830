import { Button } from "./controls.tsx";

/** A value between a minus and a plus, which are called `less` and `more`. */
export function Stepper(props: {
  label: string;
  value?: string;
  less: string;
  more: string;
  onStep(by: 1 | -1): void;
}) {
  return (
    <div class="setting">
      <span>{props.label}</span>
      <div class="stepper">
        <Button bare quiet icon="minus" label={props.less} onClick={() => props.onStep(-1)} />
        {props.value && <b aria-live="polite">{props.value}</b>}
        <Button bare quiet icon="plus" label={props.more} onClick={() => props.onStep(1)} />
      </div>
    </div>
  );
}
