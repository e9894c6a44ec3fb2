// The calls that cross the bridge: the card's own call going in, and the app's calls coming out.

import {
  type CallToolRequest,
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/client";
import type { Progress } from "../../app-host/bridge/delivery.ts";
import { refused } from "../../app-host/bridge/errors.ts";
import type { Queue } from "../../kit/pace.ts";
import { unknownOutcome } from "../../kit/result/outcome.ts";
import { guessKey } from "../../kit/result/shows.ts";
import { api } from "../api/client.ts";
import { untilAnswered } from "../api/repeat-safe.ts";
import type { Call } from "../api/types.ts";
import { patiently, viewApi } from "../api/views.ts";
import { hasResult, isOpen, type OpenConversation } from "../state/conversation.ts";
import { outcomeOf } from "../ui/wording.ts";
import { refusal } from "./refusals.ts";

const reasonOf = (call: Call) => [outcomeOf(call), call.message].filter(Boolean).join(" ");

const resultOf = async (view: string, call: string): Promise<CallToolResult> =>
  JSON.parse(await patiently(() => viewApi.resultJson(view, call)));

/** `known` is the result, if that is at hand. It may be so just before the card has ended. */
export function progressOf(view: string, card: Call, known?: CallToolResult): Progress {
  const approved = card.state === "running" || hasResult(card);
  const input = approved ? JSON.parse(card.argumentsJson) : undefined;
  if (approved && known) return { input, end: { result: async () => known } };
  if (isOpen(card)) return { input };
  const result = () => resultOf(view, card.id);
  return { input, end: hasResult(card) ? { result } : { reason: reasonOf(card) } };
}

/** Holds the arguments as JSON text, whose numbers keep every digit. */
export const exactArguments = "vitrine/argumentsJson";

/** Follows one call of an app. */
export interface Watcher {
  ended?(): void;
  /** The app is about to get the result of this call, which may be an edit of its own. */
  succeeded(call: Call): Promise<void>;
}

/** Relays an app's `tools/call` to the gate, and waits on the event stream for its end. */
export async function callFromApp(
  conversation: OpenConversation,
  view: string,
  { name, arguments: args = {}, _meta }: CallToolRequest["params"],
  cancelled: AbortSignal,
  queue: Queue = (job) => job(),
  watcher?: Watcher,
): Promise<CallToolResult> {
  const argumentsJson = _meta?.[exactArguments] ?? JSON.stringify(args);
  if (typeof argumentsJson !== "string") {
    refusal(`_meta["${exactArguments}"] must be a string.`, ProtocolErrorCode.InvalidParams);
  }
  // It only narrows what the gate allows, so any app may send it.
  const guess = _meta?.[guessKey] ? String(_meta[guessKey]) : undefined;
  const post = () => viewApi.callTool(view, { tool: name, argumentsJson, guess }, cancelled);
  const first = await queue(post).catch(refusal);
  conversation.merge(first);

  let id = first.id;
  // The call may have ended meanwhile, and the app is no longer listening.
  const cancel = () => {
    // What the user has sent to a second person is theirs, and outlasts the app's patience.
    if (!conversation.calls.peek().get(id)?.referral) api.cancel(id).catch(() => {});
  };
  if (cancelled.aborted) cancel();
  cancelled.addEventListener("abort", cancel);
  let call = await conversation.ended(id);
  while (call.replacedBy) {
    id = call.replacedBy;
    call = await conversation.ended(id);
  }
  cancelled.removeEventListener("abort", cancel);
  if (call.state === "unknown") throw new ProtocolError(refused, reasonOf(call), unknownOutcome);
  if (!hasResult(call)) refusal(reasonOf(call));
  // A write that has run must not look like one that failed because its result was slow to come.
  const result = await untilAnswered(
    () => resultOf(view, id),
    () => !cancelled.aborted,
  ).catch(refusal);
  if (call.state === "done" && !cancelled.aborted) await watcher?.succeeded(call);
  return result;
}
