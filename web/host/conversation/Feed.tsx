import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LauncherBox } from "../launcher/Launcher.tsx";
import { openedHere } from "../state/navigation.ts";
import "./conversation.css";

const margin = 16;

/**
 * A scrolling column over the launcher's box. When `newest` changes, the last item is kept in view
 * while it and those above it find their height, until the user scrolls or clicks.
 */
export function Feed({ newest, children }: { newest?: string; children: ComponentChildren }) {
  const column = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const content = column.current;
    const scroller = content?.parentElement;
    if (!newest || !content || !scroller) return;
    const last = Array.from(content.children).findLast(
      (item): item is HTMLElement => item instanceof HTMLElement && item.offsetHeight > 0,
    );
    // A form that was run took the focus with it. Its card gets it, and is read out.
    if (document.activeElement === document.body && openedHere()) {
      last?.querySelector("article")?.focus({ preventScroll: true });
    }
    const target = () => {
      const end = scroller.scrollHeight - scroller.clientHeight;
      return Math.max(0, Math.min((last?.offsetTop ?? 0) - margin, end));
    };
    let placed = { top: 0, height: 0 };
    const observer = new ResizeObserver(() => {
      scroller.scrollTop = target();
      placed = { top: scroller.scrollTop, height: scroller.scrollHeight };
    });
    const listening = new AbortController();
    const release = () => {
      observer.disconnect();
      listening.abort();
    };
    // The wheel over a frame sends this page no event. So a scroll is taken for the user's when
    // no change of height explains it.
    const onScroll = () => {
      const moved = Math.abs(scroller.scrollTop - placed.top) > 1;
      if (moved && scroller.scrollHeight === placed.height) release();
    };
    observer.observe(content);
    scroller.addEventListener("scroll", onScroll, { signal: listening.signal });
    scroller.addEventListener("pointerdown", release, { signal: listening.signal });
    return release;
  }, [newest]);
  return (
    <>
      <div class="scroller">
        <div ref={column} class="column feed">
          {children}
        </div>
      </div>
      <LauncherBox />
    </>
  );
}
