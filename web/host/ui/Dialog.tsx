import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./dialog.css";

interface Props {
  label: string;
  class: string;
  onEscape: () => void;
  /** Whether a click outside counts as Escape. */
  light?: boolean;
  children: ComponentChildren;
}

/**
 * A modal dialog, open while it is rendered. Focus starts on the element marked `autofocus`, or
 * else on the dialog itself, so that a key meant for something else presses no button.
 */
export function Dialog({ label, class: kind, onEscape, light, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("[autofocus]") ?? dialog)?.focus();
    return () => {
      dialog?.close();
      // The browser gives the focus back to any opener but another site's frame.
      if (opener instanceof HTMLIFrameElement)
        setTimeout(() => document.querySelector(":modal") ?? opener.contentWindow?.focus());
    };
  }, []);
  return (
    <dialog
      ref={ref}
      class={kind}
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || event.isComposing) return;
        event.preventDefault();
        if (!event.repeat) onEscape();
      }}
      onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
      onClick={(event) => light && event.target === event.currentTarget && onEscape()}
    >
      {children}
    </dialog>
  );
}

const armingMs = 600;

/** False at first, so that a click aimed at what was there before cannot give consent. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armingMs);
    return () => clearTimeout(timer);
  }, []);
  return armed;
}
