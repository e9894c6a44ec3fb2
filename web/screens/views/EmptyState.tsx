import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

export function EmptyState(props: { icon: LucideIcon; children: ComponentChildren }) {
  return (
    <p class="empty-state">
      <props.icon size={16} aria-hidden="true" />
      {props.children}
    </p>
  );
}
