import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import "./content.css";

/** Draws its content only while it is open, so what is folded costs nothing. */
export function Folded(props: { summary: ComponentChildren; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {open && props.children}
    </details>
  );
}
