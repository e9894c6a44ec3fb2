/** Follows a pointer from its press until it is let go. */
export function followDrag(
  press: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
) {
  const listening = new AbortController();
  const end = () => {
    listening.abort();
    onEnd?.();
  };
  const move = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    // The release may have happened outside the frame.
    if (event.buttons === 0) end();
    else onMove(event);
  };
  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
}
