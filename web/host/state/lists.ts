// The lists that the event stream says have changed. They are fetched beside the stream, so that a
// call's end never waits behind them.
import { isAppStarting } from "../cards/page-apps.ts";
import { refreshBoards, refreshWatches } from "./boards.ts";
import { refreshCatalog, refreshConversations, refreshSavedViews } from "./catalog.ts";
import { refreshMe } from "./me.ts";
import { refreshModels } from "./models.ts";
import { glanceAtPins } from "./pins.ts";
import { refreshReferrals } from "./referrals.ts";

const pauseMs = 100;
const mostPauses = 6;

const refreshes: Record<string, () => Promise<unknown>> = {
  async me() {
    await refreshMe();
    await Promise.all([refreshModels(), refreshCatalog(), refreshSavedViews()]);
  },
  async servers() {
    await refreshCatalog();
    glanceAtPins();
  },
  conversations: refreshConversations,
  "saved-views": refreshSavedViews,
  boards: refreshBoards,
  watches: refreshWatches,
  referrals: refreshReferrals,
};

/** The function takes an event's name, and ignores any that names no list. */
export function listRefresher(
  stop: AbortSignal,
  { onDone, onError }: Record<"onDone" | "onError", () => void>,
) {
  const due = new Set<string>();
  let isBusy = false;
  async function work() {
    let pauses = 0;
    for (const name of due) {
      // A new conversation's stream names every list, just as its first app is loading. One more
      // pause lets that draw its result.
      for (let waits = isAppStarting.peek(); waits && pauses < mostPauses; pauses++) {
        waits = isAppStarting.peek();
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
      due.delete(name);
      if (!stop.aborted) await refreshes[name]?.();
    }
    isBusy = false;
  }
  return (name: string) => {
    if (!Object.hasOwn(refreshes, name)) return;
    due.add(name);
    if (isBusy) return;
    isBusy = true;
    work().then(onDone, onError);
  };
}
