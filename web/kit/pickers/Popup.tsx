import { autoUpdate, computePosition, flip, offset, shift, size } from "@floating-ui/dom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./pickers.css";

interface Props {
  /** Makes it a dialog, which takes the focus. Without, the focus stays in the control. */
  label?: string;
  onClose: () => void;
  children: ComponentChildren;
}

const margin = 8;

/** Floats beside its parent element while it is rendered. Escape, or going elsewhere, closes it. */
export function Popup({ label, onClose, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const close = useRef(onClose);
  close.current = onClose;

  useLayoutEffect(() => {
    const popup = ref.current;
    const anchor = popup?.parentElement;
    if (!popup || !anchor) return;
    const opener = document.activeElement;
    popup.showPopover();
    const unfollow = autoUpdate(anchor, popup, () => place(anchor, popup));
    if (label) popup.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });

    const listening = new AbortController();
    const { signal } = listening;
    let hasLeft = false;
    const leave = ({ target }: Event) => {
      hasLeft = !(target instanceof Node && anchor.contains(target));
      if (hasLeft) close.current();
    };
    document.addEventListener("pointerdown", leave, { signal });
    document.addEventListener("focusin", leave, { signal });
    addEventListener("blur", leave, { signal });
    const onEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      close.current();
    };
    document.addEventListener("keydown", onEscape, { signal, capture: true });
    return () => {
      listening.abort();
      unfollow();
      document.documentElement.style.minHeight = "";
      if (label && !hasLeft && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div
      ref={ref}
      class="popup"
      popover="manual"
      {...(label && { role: "dialog", "aria-label": label })}
    >
      {children}
    </div>
  );
}

async function place(anchor: HTMLElement, popup: HTMLElement) {
  makeRoom(anchor.getBoundingClientRect(), popup.scrollHeight + 2 * margin);
  const { x, y } = await computePosition(anchor, popup, {
    strategy: "fixed",
    placement: "bottom-start",
    middleware: [
      offset(4),
      flip({ padding: margin, crossAxis: false }),
      shift({ padding: margin, crossAxis: popup.role === "dialog" }),
      size({
        padding: margin,
        apply({ availableHeight, rects }) {
          popup.style.maxHeight = `${availableHeight}px`;
          popup.style.setProperty("--anchor-width", `${rects.reference.width}px`);
        },
      }),
    ],
  });
  Object.assign(popup.style, { left: `${x}px`, top: `${y}px` });
}

/** A screen's frame is only as tall as its page, so the page grows while a popup needs it to. */
function makeRoom({ top, bottom }: DOMRect, height: number) {
  if (window === parent || top >= height || bottom + height <= innerHeight) return;
  document.documentElement.style.minHeight = `${Math.ceil(bottom + height)}px`;
}
