import { Maximize2, Minimize2 } from "lucide-preact";
import { useHost } from "../app/host.ts";
import { t } from "./text.ts";

/** Nothing, where the host has no full screen to offer. */
export function Maximise() {
  const host = useHost();
  if (!host.can.value.fullscreen) return null;
  const isFull = host.displayMode.value === "fullscreen";
  const label = t(isFull ? "Restore" : "Maximise");
  const Icon = isFull ? Minimize2 : Maximize2;
  return (
    <button
      type="button"
      class="button ghost small icon"
      aria-label={label}
      title={label}
      onClick={() => host.setFullscreen(!isFull)}
    >
      <Icon size={15} aria-hidden="true" />
    </button>
  );
}
