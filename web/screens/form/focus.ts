/**
 * Call it before a write. A host's approval sheet takes the keyboard, and can give it back only to
 * the frame: this passes it on to the control that had it.
 */
export function expectFocusBack() {
  const held = document.activeElement;
  const restore = () => {
    if (document.activeElement !== document.body || !(held instanceof HTMLElement)) return;
    held.focus({ preventScroll: true });
  };
  // A click focuses the window first, and then what was clicked.
  addEventListener("focus", () => setTimeout(restore), { once: true });
}
