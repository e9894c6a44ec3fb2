import { useEffect, useMemo } from "preact/hooks";
import { LinkPrompt } from "../frame/LinkPrompt.tsx";
import { linkRequest } from "../frame/links.ts";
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
  const link = linkRequest.value;
  if (conversation.leaving.value) return null;
  if (request) {
    return <ApprovalSheet key={request.serial} {...{ conversation, queue, request }} />;
  }
  return link ? <LinkPrompt key={link} conversation={conversation} request={link} /> : null;
}
