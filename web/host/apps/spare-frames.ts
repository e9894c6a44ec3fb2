// Frames that are loaded while the user fills in a form or a call runs, so that its result need not
// wait for one. A built-in screen is loaded whole. A server's own app runs only once it has a view.
import { computed, effect, signal } from "@preact/signals";
import { variablesFor } from "../../app-host/context.ts";
import { ProxyFrame } from "../../app-host/proxy-frame.ts";
import type { Call, ToolEntry } from "../api/types.ts";
import type { SpareFrame, View } from "../api/view-types.ts";
import { viewApi } from "../api/views.ts";
import { findServer, findTool } from "../state/catalog.ts";
import { isOpen } from "../state/conversation.ts";
import { drafts } from "../state/drafts.ts";
import { openConversation } from "../state/navigation.ts";
import { place } from "../state/place.ts";
import { theme } from "../state/theme.ts";

/** What is on the screen comes first, and most calls that end sooner than this have no use for it. */
const delayMs = 100;
/** After one is taken, its app has the processor for this long. */
const restMs = 1000;
const keptMs = 60_000;

const screen = "null";
const keyOf = ({ server, appUri }: ToolEntry) => JSON.stringify(appUri ? { server, appUri } : null);

/** Out of the sight of the page's styles, its readers and its scripts. */
const shelf = (() => {
  const holder = Object.assign(document.createElement("div"), { inert: true });
  holder.style.cssText = "position: fixed; top: 0; visibility: hidden; contain: strict";
  document.body.append(holder);
  return holder.attachShadow({ mode: "closed" });
})();

export class Spare {
  terms?: SpareFrame;
  frame?: ProxyFrame;
  html = "";
  private isGone = false;

  constructor(readonly key: string) {
    // The card does all of this again if need be, and says why if that fails too.
    this.load().catch(() => this.discard());
  }

  /** The frame, if it is that view's. */
  frameFor(view: View) {
    const { terms, frame } = this;
    const fits =
      terms?.proxyUrl === view.proxyUrl &&
      terms.realOrigin === view.realOrigin &&
      (frame?.preloaded === undefined ||
        (view.builtIn && terms.templateHash === view.templateHash));
    if (!fits) this.discard();
    return this.frame;
  }

  discard() {
    this.isGone = true;
    this.frame?.remove();
    this.frame = undefined;
  }

  private async load() {
    const terms = await viewApi.spareFrame(JSON.parse(this.key) ?? {}, place.peek());
    const html = await viewApi.template(terms.templateHash);
    // Where a frame cannot be moved, the app is at least in the browser's cache now.
    if (this.isGone || !("moveBefore" in shelf)) return;
    const frame = new ProxyFrame(terms);
    Object.assign(this, { terms, frame, html });
    shelf.append(frame.element);
    variablesFor(theme.peek());
    frame.isReady.subscribe((isReady) => {
      if (!isReady) return;
      // A screen keeps no storage, and waits for its host without a time limit.
      if (this.key === screen) frame.preload({ html, setup: { storage: [], storageBytes: 0 } });
      else if (!terms.realOrigin) frame.control({ kind: "warm" });
    });
  }
}

/** One for the screens and one for an app, at most. */
const spares = new Map<string, Spare>();
const takenAt = signal(Number.NEGATIVE_INFINITY);

const wanted = computed(() => {
  const tools = drafts.value.map(({ tool }) => tool);
  const cards = openConversation.value?.cards.value ?? [];
  const app = tools.findLast(
    ({ server, appUri }) => appUri && findServer(server)?.templates[appUri],
  );
  const wantsScreen =
    tools.some(({ appUri }) => !appUri) || cards.some((card) => isOpen(card) && !card.hasApp);
  return [wantsScreen ? screen : [], app ? keyOf(app) : []].flat().join("\n");
});

function drop(isUnwanted: (key: string) => boolean) {
  for (const [key, spare] of spares) {
    if (!isUnwanted(key)) continue;
    spare.discard();
    spares.delete(key);
  }
}

export function keepSpareFrames() {
  effect(() => {
    const keys = wanted.value.split("\n").filter(Boolean);
    const rest = takenAt.value + restMs - performance.now();
    const provide = () => {
      for (const key of keys.filter((key) => !spares.has(key))) {
        if (key !== screen) drop((other) => other !== screen);
        spares.set(key, new Spare(key));
      }
    };
    const timers = [
      setTimeout(provide, Math.max(delayMs, rest)),
      setTimeout(() => drop((key) => !keys.includes(key)), keptMs),
    ];
    return () => timers.forEach(clearTimeout);
  });
}

/** The one that this card is likely to fit. The caller must use it or discard it. */
export function takeSpare(card: Call): Spare | undefined {
  const tool = findTool(card.server, card.tool);
  const key = card.hasApp ? tool && keyOf(tool) : screen;
  const spare = key === undefined ? undefined : spares.get(key);
  if (!spare) return undefined;
  spares.delete(spare.key);
  takenAt.value = performance.now();
  // One that has not answered may never do so.
  if (spare.frame?.isReady.peek()) return spare;
  spare.discard();
  return undefined;
}
