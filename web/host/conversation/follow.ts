import { signal } from "@preact/signals";

const margin = 16;
/** So near to the end counts as being there. */
const slack = 24;

const isInApp = () => document.activeElement instanceof HTMLIFrameElement;

/** Keeps a feed's newest part in view while heights change, until the user scrolls or acts in it. */
export class Follower {
  /** Whether to follow the feed's end, as in a chat, or the top of its last item. */
  private toEnd = false;
  /** Whether the end is out of view and not followed. */
  readonly isBehind = signal(false);
  private following = false;
  private item?: HTMLElement;
  private placed = { top: 0, height: 0 };
  private readonly life = new AbortController();

  constructor(
    private readonly scroller: HTMLElement,
    content: HTMLElement,
  ) {
    const { signal } = this.life;
    const observer = new ResizeObserver(() => this.place());
    observer.observe(content);
    observer.observe(scroller);
    signal.addEventListener("abort", () => observer.disconnect());
    const release = () => {
      this.following = false;
    };
    scroller.addEventListener("scroll", () => this.onScroll(), { signal });
    scroller.addEventListener("pointerdown", release, { signal });
    scroller.addEventListener("keydown", () => this.toEnd && release(), { signal });
    // A click in an app's frame shows here only as the window's loss of the focus.
    addEventListener("blur", () => this.toEnd && isInApp() && release(), { signal });
  }

  /** A turn that an app starts does not pull that app away from under the user. */
  aim(toEnd: boolean) {
    if (toEnd && !this.toEnd && isInApp()) this.following = false;
    this.toEnd = toEnd;
  }

  follow(item = this.item) {
    this.item = item;
    this.following = true;
    this.place();
  }

  dispose() {
    this.life.abort();
  }

  private get end() {
    return this.scroller.scrollHeight - this.scroller.clientHeight;
  }

  private place() {
    const { scroller, item, end } = this;
    if (this.following) {
      scroller.scrollTop = this.toEnd ? end : Math.min((item?.offsetTop ?? 0) - margin, end);
    }
    this.note();
  }

  private note() {
    const { scrollTop: top, scrollHeight: height } = this.scroller;
    this.placed = { top, height };
    this.isBehind.value = !this.following && this.end - top > slack;
  }

  /**
   * The wheel over a frame sends this page no event. So a scroll is taken for the user's when no
   * change of height explains it. Growth never explains one that goes up.
   */
  private onScroll() {
    const { scrollTop: top, scrollHeight: height } = this.scroller;
    const moved = top - this.placed.top;
    const grown = height - this.placed.height;
    const away = this.end - top;
    if (this.toEnd) {
      if (moved < 0 && grown >= 0 && away > 1) this.following = false;
      else if (moved > 0 && away - Math.max(grown, 0) <= slack) this.following = true;
    } else if (Math.abs(moved) > 1 && grown === 0) this.following = false;
    this.note();
  }
}
