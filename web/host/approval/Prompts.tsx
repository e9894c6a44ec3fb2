import { useEffect, useMemo } from "preact/hooks";
import { Elicitation } from "../chat/Elicitation.tsx";
import { OfferPrompt } from "../frame/prompts/OfferPrompt.tsx";
import { question } from "../frame/prompts/question.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { ApprovalSheet } from "./ApprovalSheet.tsx";
import { ApprovalQueue } from "./queue.ts";

/** The one question that a conversation has for the user just now. */
export function Prompts({ conversation }: { conversation: OpenConversation }) {
  const queue = useMemo(
    () => new ApprovalQueue(conversation.calls, conversation.views),
    [conversation],
  );
  useEffect(() => queue.dispose, [queue]);
  const request = queue.shown.value;
  const asked = conversation.elicitation.value;
  const offer = question.value;
  if (conversation.leaving.value) return null;
  if (request) {
    return <ApprovalSheet key={request.serial} {...{ conversation, queue, request }} />;
  }
  if (asked) return <Elicitation key={asked.id} conversation={conversation} question={asked} />;
  return offer ? <OfferPrompt key={offer} conversation={conversation} question={offer} /> : null;
}
