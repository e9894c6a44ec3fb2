// Where the picture-in-picture card lies. It is dragged by its header and settles in a corner.
import { signal } from "@preact/signals";

const corners = ["top right", "bottom right", "bottom left", "top left"] as const;

export const corner = signal<(typeof corners)[number]>("bottom right");

export function nextCorner() {
  corner.value = corners[(corners.indexOf(corner.value) + 1) % corners.length] ?? corners[0];
}

/** Takes a press on the card, and follows the pointer until it is lifted. */
export function drag(card: HTMLElement, press: PointerEvent) {
  const grip = press.target instanceof Element ? press.target : null;
  if (press.button !== 0 || !grip?.closest(".card-header") || grip.closest("button")) return;
  const dragging = new AbortController();
  const { signal } = dragging;
  const move = ({ clientX, clientY }: PointerEvent) => {
    card.style.translate = `${clientX - press.clientX}px ${clientY - press.clientY}px`;
  };
  const drop = () => {
    dragging.abort();
    const { top, bottom, left, right } = card.getBoundingClientRect();
    const side = left + right < innerWidth ? "left" : "right";
    corner.value = top + bottom < innerHeight ? `top ${side}` : `bottom ${side}`;
    card.style.translate = "";
    delete card.dataset.dragged;
  };
  card.dataset.dragged = "";
  card.setPointerCapture(press.pointerId);
  card.addEventListener("pointermove", move, { signal });
  card.addEventListener("pointerup", drop, { signal });
  card.addEventListener("pointercancel", drop, { signal });
}
