import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { t } from "../text.ts";

interface Props {
  text: string;
  isFailure?: boolean;
  onClose(): void;
}

const shownMs = 8000;

/** What an action came to, over the foot of the screen. A failure stays until it is dismissed. */
export function Notice({ text, isFailure, onClose }: Props) {
  useEffect(() => {
    const timer = isFailure ? undefined : setTimeout(onClose, shownMs);
    return () => clearTimeout(timer);
  }, [text, isFailure]);
  return (
    <div class="table-notice">
      <span role="alert">{text}</span>
      <button type="button" aria-label={t("Dismiss")} onClick={onClose}>
        <X size={14} aria-hidden="true" />
      </button>
    </div>
  );
}
