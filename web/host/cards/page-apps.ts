// The apps on the page: which are live, and which one has each display mode.
import { computed, effect, signal, untracked } from "@preact/signals";
import type { CardApp } from "./card-app.ts";
import { chooseLive } from "./live-choice.ts";

/** While the feed moves faster than this, in pixels a millisecond, no app starts. */
const flingSpeed = 3;
const scrollPauseMs = 120;

const apps = signal<readonly CardApp[]>([]);

export const fullscreenApp = computed(() =>
  apps.value.find(({ display }) => display.value === "fullscreen"),
);

/** Whether an app on the page is loading, which takes all the processor that it can get. */
export const isAppStarting = computed(() =>
  apps.value.some(({ phase }) => phase.value === "starting"),
);

export function leaveFullscreen() {
  fullscreenApp.peek()?.show("inline");
}

/** Brings a card into sight, from behind another's fullscreen too. */
export function showCard(id: string) {
  const app = apps.peek().find(({ card }) => card === id);
  if (app !== fullscreenApp.peek()) leaveFullscreen();
  app?.slot.current?.scrollIntoView({ block: "start" });
}

/** Counts an app among those on the page, until the function that this returns is called. */
export function registerApp(app: CardApp, slot: HTMLElement) {
  apps.value = [...apps.peek(), app];
  resizes.observe(slot);
  const effects = [
    effect(() => {
      app.inUse.value;
      app.wanted.value;
      app.phase.value;
      chooseAgainIn(0);
    }),
    effect(() => {
      const mode = app.display.value;
      if (mode === "inline") return;
      const rival = (other: CardApp) => other !== app && other.display.peek() === mode;
      apps.peek().find(rival)?.show("inline");
    }),
  ];
  return () => {
    for (const stop of effects) stop();
    resizes.unobserve(slot);
    apps.value = apps.peek().filter((other) => other !== app);
  };
}

let planned = false;
let scroll = { top: 0, time: 0, flungUntil: 0 };

function chooseAgainIn(ms: number) {
  if (planned) return;
  planned = true;
  setTimeout(() => {
    planned = false;
    if (performance.now() < scroll.flungUntil) chooseAgainIn(scrollPauseMs);
    else untracked(startAndRecycle);
  }, ms);
}

function startAndRecycle() {
  const { start, recycle } = chooseLive(
    apps.value.filter(({ wanted }) => wanted.value).map((app) => ({ app, ...app.standing() })),
  );
  for (const { app } of recycle) app.recycle();
  for (const { app } of start) app.start();
}

function onScroll({ target, timeStamp: time }: Event) {
  if (!(target instanceof Element && target.matches(".scroller"))) return;
  const top = target.scrollTop;
  const elapsed = time - scroll.time;
  const flung = elapsed < scrollPauseMs && Math.abs(top - scroll.top) > flingSpeed * elapsed;
  scroll = { top, time, flungUntil: flung ? time + scrollPauseMs : scroll.flungUntil };
  chooseAgainIn(scrollPauseMs);
}

const resizes = new ResizeObserver(() => chooseAgainIn(0));
addEventListener("resize", () => chooseAgainIn(scrollPauseMs));
addEventListener("scroll", onScroll, { capture: true, passive: true });
