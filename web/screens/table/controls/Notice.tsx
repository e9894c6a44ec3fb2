import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../text.ts";

interface Props {
  text: string;
  /** It stays until it is dismissed, as a failure must. */
  stays?: boolean;
  children?: ComponentChildren;
  onClose(): void;
}

const shownMs = 8000;

/** What an action came to, over the foot of the screen. */
export function Notice({ text, stays, children, onClose }: Props) {
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(onClose, shownMs);
    return () => clearTimeout(timer);
  }, [text, stays]);
  return (
    <div class="table-notice">
      <span role="alert">
        {text} {children}
      </span>
      <button type="button" aria-label={t("Dismiss")} onClick={onClose}>
        <X size={14} aria-hidden="true" />
      </button>
    </div>
  );
}
