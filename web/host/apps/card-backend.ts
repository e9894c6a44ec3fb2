// The back end of an app that a conversation's card shows.
import { computed } from "@preact/signals";
import type { Backend, ViewBackend } from "../../app-host/backend.ts";
import type { Progress } from "../../app-host/bridge/delivery.ts";
import type { Trace } from "../../app-host/trace.ts";
import type { Call } from "../api/types.ts";
import type { View } from "../api/view-types.ts";
import { patiently, viewApi } from "../api/views.ts";
import { findServer } from "../state/catalog.ts";
import { isOpen, type OpenConversation } from "../state/conversation.ts";
import { theme } from "../state/theme.ts";
import { titleOf } from "../ui/wording.ts";
import { appRequests } from "./app-requests.ts";
import { progressOf } from "./calls.ts";
import { answerModelCalls } from "./model-calls.ts";
import { askAbout } from "./open-offer.ts";
import { openView } from "./open-view.ts";
import { t } from "./text.ts";

export function cardBackend(conversation: OpenConversation, card: Call): Backend<View> {
  return {
    id: card.id,
    isNew: isOpen(card) || card.createdAt > performance.timeOrigin,
    async open(trace) {
      const { view, frame } = await openView(card);
      if (!conversation.leaving.value) {
        return { ...viewBackend(conversation, card, view, trace), frame };
      }
      frame?.remove();
      await viewApi.close(view.id).catch(() => {});
      return undefined;
    },
  };
}

function viewBackend(
  conversation: OpenConversation,
  card: Call,
  view: View,
  trace: Trace,
): ViewBackend<View> {
  const { id } = view;
  const server = view.builtIn ? "Vitrine" : card.server;
  const partial = partialInputOf(conversation, card);
  const progress = computed(() => {
    const call = view.shown ?? conversation.calls.value.get(card.id) ?? card;
    return progressOf(id, call, view.builtIn ? undefined : conversation.pushedResult(card.id));
  });
  return {
    view,
    frameTitle: t("{title}, drawn by {server}", { title: titleOf(card), server }),
    theme,
    requests: appRequests(conversation, card, view, trace),
    template: () => viewApi.template(view.templateHash),
    attach(app) {
      conversation.setShown(card.id, view.shown);
      const stops = [
        conversation.addView(id, () => app.close("The user is leaving the conversation.")),
        answerModelCalls(conversation.chat, id, (name, args) => app.callTool(name, args)),
      ];
      return () => {
        for (const stop of stops) stop();
      };
    },

    progress: () => ({ partial: partial.value, ...progress.value }),
    callEnded: () => conversation.ended(card.id),
    listChanges: () => findServer(card.server)?.listChanges,

    checkLink: (url) => viewApi.checkLink(id, url.href),
    nameFiles: async (files) => (await viewApi.checkDownload(id, files)).names,
    offer: (offer, cancelled) => askAbout(offer, card, cancelled),

    saveStorage: (change) => patiently(() => viewApi.saveStorage(id, change)),
    setOwnTools: (tools) => patiently(() => viewApi.offerTools(id, tools)),
    reportLargeCall: (tool) => viewApi.reportLargeCall(id, tool),
    log: (messages) => viewApi.log(id, messages),
    close: (messages) => viewApi.close(id, messages),
  };
}

/** What a model has written of a read's arguments so far. It changes only when their text does. */
function partialInputOf(conversation: OpenConversation, card: Call) {
  const json = computed(() => {
    const call = conversation.calls.value.get(card.id);
    return call?.state === "preparing" && call.effect === "read" ? call.argumentsJson : undefined;
  });
  return computed((): Progress["partial"] =>
    json.value === undefined ? undefined : JSON.parse(json.value),
  );
}
