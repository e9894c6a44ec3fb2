import type { Link } from "../messages.ts";

/** Measures an older app, which expects its host to do that. */
export function reportHeight(link: Link) {
  const root = document.documentElement;
  const observer = new ResizeObserver(() => {
    const overflows = root.scrollHeight > root.clientHeight;
    const pixels = overflows ? root.scrollHeight : root.getBoundingClientRect().height;
    // A page with nothing in its flow has no height of its own, and keeps its frame's.
    if (overflows || document.body?.offsetHeight) link.report({ kind: "height", pixels });
  });
  observer.observe(root);
}
