import { ArrowDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dock } from "../chat/Dock.tsx";
import { focusComposer } from "../chat/focus.ts";
import { openedHere } from "../state/navigation.ts";
import { Follower } from "./follow.ts";
import { t } from "./text.ts";
import "./conversation.css";

interface Props {
  /** Names what the user did last. When it changes, the feed goes to its last item. */
  newest?: string;
  /** Whether that is a chat, whose end is followed as it grows. */
  toEnd?: boolean;
  /** Floats over the foot of the feed. */
  alert?: ComponentChildren;
  children: ComponentChildren;
}

/** A scrolling column over the chat box. */
export function Feed({ newest, toEnd = false, alert, children }: Props) {
  const column = useRef<HTMLDivElement>(null);
  const [follower, setFollower] = useState<Follower>();
  useLayoutEffect(() => {
    const content = column.current;
    if (!content?.parentElement) return;
    const made = new Follower(content.parentElement, content);
    setFollower(made);
    return () => made.dispose();
  }, []);
  useLayoutEffect(() => follower?.aim(toEnd), [follower, toEnd]);
  useLayoutEffect(() => {
    if (!newest || !follower) return;
    const last = Array.from(column.current?.children ?? []).findLast(
      (item): item is HTMLElement => item instanceof HTMLElement && item.offsetHeight > 1,
    );
    // A form that was run took the focus with it. Its card gets it, and is read out.
    if (document.activeElement === document.body && openedHere()) {
      last?.querySelector("article")?.focus({ preventScroll: true });
    }
    follower.follow(last);
  }, [newest, follower]);
  return (
    <>
      <div class="scroller">
        <div ref={column} class="column feed">
          {children}
        </div>
      </div>
      <div class="feed-foot">
        {alert}
        {toEnd && follower?.isBehind.value && (
          <button
            type="button"
            class="button icon to-end"
            aria-label={t("Go to the end")}
            title={t("Go to the end")}
            onClick={() => {
              follower.follow();
              focusComposer();
            }}
          >
            <ArrowDown size={16} />
          </button>
        )}
      </div>
      <Dock />
    </>
  );
}
