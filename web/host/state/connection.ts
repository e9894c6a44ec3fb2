// The tab's one event stream. It is closed while the tab is hidden, since a browser allows only
// six connections to a host across all of its tabs. A hidden tab polls for what its apps wait for,
// and while a turn runs, which may need an approval or an app's own tool.

import { effect, signal, untracked } from "@preact/signals";
import { api } from "../api/client.ts";
import { ApiError, get, path, signedIn } from "../api/http.ts";
import type { Call } from "../api/types.ts";
import type { OpenConversation } from "./conversation.ts";
import { listRefresher } from "./lists.ts";
import { refreshMe } from "./me.ts";
import { refreshModels } from "./models.ts";
import { liveScope } from "./navigation.ts";
import { placeKey } from "./place.ts";

export const serverIsAway = signal(false);

const firstRetryMs = 250;
const slowestRetryMs = 5000;

const slower = (delay: number) => Math.min(delay * 2, slowestRetryMs);
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export function followEvents() {
  const visible = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    visible.value = !document.hidden;
  });
  effect(() => {
    const conversation = liveScope.value;
    if (!signedIn.value) return;
    void placeKey.value; // A new stream starts by having the catalog fetched.
    const stop = new AbortController();
    if (visible.value) untracked(() => stayConnected(conversation, stop.signal));
    else if (conversation?.isAwaited.value) untracked(() => poll(conversation, stop.signal));
    return () => stop.abort();
  });
}

async function stayConnected(conversation: OpenConversation | undefined, stop: AbortSignal) {
  let delay = firstRetryMs;
  while (!stop.aborted) {
    const attempt = new AbortController();
    try {
      const [from] = await Promise.all([conversation?.resumePoint(), refreshMe(), refreshModels()]);
      const signal = AbortSignal.any([stop, attempt.signal]);
      const events = await api.events(from, signal);
      const refresh = listRefresher(signal, {
        onDone: () => {
          delay = firstRetryMs;
        },
        onError: () => attempt.abort(),
      });
      serverIsAway.value = false;
      for (let next = await events.read(); !next.done; next = await events.read()) {
        handle(next.value.event, next.value.data, conversation);
        refresh(next.value.event ?? "");
        // The app then draws it while the page draws the call's end.
        if (next.value.event === "result") await sleep(0);
      }
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) conversation?.noteDeletion();
      attempt.abort(); // Whatever failed, a new stream starts by sending everything that is missing.
    }
    if (stop.aborted) return;
    serverIsAway.value = delay > firstRetryMs;
    await sleep(delay);
    delay = slower(delay);
  }
}

/** Asks about the turn and the awaited calls, ever more slowly. */
async function poll(conversation: OpenConversation, stop: AbortSignal) {
  for (let delay = firstRetryMs; ; delay = slower(delay)) {
    await sleep(delay);
    if (stop.aborted) return;
    if (conversation.chat.isRunning.value) await conversation.catchUp().catch(() => {});
    const asks = conversation.awaited.value.map((id) => get<Call>(path`/calls/${id}`));
    // One that fails is asked about again in the next round.
    const answers = await Promise.allSettled(asks);
    conversation.merge(...answers.flatMap((one) => (one.status === "fulfilled" ? one.value : [])));
  }
}

function handle(event: string | undefined, data: string, conversation?: OpenConversation) {
  if (event === "call" || event === "message" || event === "turn" || event === "question") {
    conversation?.receive(event, data);
  }
  if (event === "result") conversation?.receiveResult(data);
  if (event === "deleted") conversation?.noteDeletion();
}
