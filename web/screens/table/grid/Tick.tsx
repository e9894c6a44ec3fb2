import { Check, Minus } from "lucide-preact";

/** The box in a row's gutter. The grid takes its clicks, and its cells tell a screen reader. */
export function Tick({ on, mixed }: { on: boolean; mixed?: boolean }) {
  const Mark = mixed ? Minus : Check;
  return (
    <span class={on ? "grid-tick on" : "grid-tick"} aria-hidden="true">
      {on && <Mark size={11} strokeWidth={3.5} />}
    </span>
  );
}
