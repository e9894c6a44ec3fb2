// Opens a card's view, in a spare frame where one fits.
import type { ProxyFrame } from "../../app-host/proxy-frame.ts";
import { olderDialect, plainSetup } from "../../app-host/setup.ts";
import type { Call } from "../api/types.ts";
import type { View } from "../api/view-types.ts";
import { viewApi } from "../api/views.ts";
import { openConversation } from "../state/navigation.ts";
import { type Spare, takeSpare } from "./spare-frames.ts";

interface Opened {
  view: View;
  frame?: ProxyFrame;
}

/** The page shows the card after this long, whether or not its view is open. */
const aheadMs = 50;
/** A card that has not asked for its view by then is not on the screen. */
const unclaimedMs = 2000;

/** By card. */
const ahead = new Map<string, Promise<Opened>>();

async function openIn(spare: Spare | undefined, card: Call): Promise<Opened> {
  try {
    const view = await viewApi.open(card.id, spare?.terms?.id);
    return { view, frame: spare?.frameFor(view) };
  } catch (error) {
    spare?.discard();
    throw error;
  }
}

export function openView(card: Call): Promise<Opened> {
  const opened = ahead.get(card.id);
  ahead.delete(card.id);
  return opened ?? openIn(takeSpare(card), card);
}

/** Starts the app of a call that the user has just made, so that it loads while its card is drawn. */
export async function startAhead(card: Call, width: number) {
  // The event stream may have been quicker, and its card has then opened a view.
  const isShown = openConversation.peek()?.calls.peek().has(card.id);
  const spare = card.hasApp && !isShown ? takeSpare(card) : undefined;
  if (!spare) return;
  const opening = openIn(spare, card).then(({ view, frame }) => {
    const { html, terms } = spare;
    if (frame && terms?.templateHash === view.templateHash && !olderDialect(view, html)) {
      frame.preload({ html, setup: plainSetup(view) }, width);
    }
    return { view, frame };
  });
  ahead.set(card.id, opening);
  // If it fails, the card says why.
  const settled = opening.catch(() => undefined);
  setTimeout(async () => {
    const left = ahead.delete(card.id) && (await settled);
    if (!left) return;
    left.frame?.remove();
    await viewApi.close(left.view.id).catch(() => {});
  }, unclaimedMs);
  await Promise.race([settled, new Promise((resolve) => setTimeout(resolve, aheadMs))]);
}
