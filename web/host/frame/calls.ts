// The calls that cross the bridge: the card's own call going in, and the app's calls coming out.
import {
  type CallToolRequest,
  type CallToolResult,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { effect } from "@preact/signals";
import { fromPlain, stringifyJson } from "../../kit/json.ts";
import { api } from "../api/client.ts";
import { ApiError, messageOf } from "../api/http.ts";
import type { Call } from "../api/types.ts";
import { viewApi } from "../api/views.ts";
import { hasResult, isOpen, type OpenConversation } from "../state/conversation.ts";
import { outcomeOf } from "../ui/wording.ts";

/** The code that MCP Apps gives to a request that the host refuses. */
const refused = -32000;

export const refusal = (cause: string) => new ProtocolError(refused, cause);

const reasonOf = (call: Call) => [outcomeOf(call), call.message].filter(Boolean).join(" ");

/**
 * Sends an app its card's input once the call is approved, then the result or the cancellation,
 * each once. Returns the function that stops it.
 */
export function deliverCard(
  bridge: AppBridge,
  view: string,
  card: () => Call | undefined,
  onError: (error: unknown) => void,
) {
  let sent: "nothing" | "input" | "all" = "nothing";
  const deliver = async (call: Call) => {
    if (sent === "nothing" && (call.state === "running" || hasResult(call))) {
      sent = "input";
      bridge.sendToolInput({ arguments: JSON.parse(call.argumentsJson) }).catch(onError);
    }
    if (sent === "all" || isOpen(call)) return;
    sent = "all";
    if (!hasResult(call)) return bridge.sendToolCancelled({ reason: reasonOf(call) });
    const result: CallToolResult = JSON.parse(await viewApi.resultJson(view, call.id));
    if (!stopped) await bridge.sendToolResult(result);
  };
  let stopped = false;
  const stop = effect(() => {
    const call = card();
    if (call) deliver(call).catch(onError);
  });
  return () => {
    stopped = true;
    stop();
  };
}

/** Relays an app's `tools/call` to the gate, and waits on the event stream for its end. */
export async function callFromApp(
  conversation: OpenConversation,
  view: string,
  { name, arguments: args = {} }: CallToolRequest["params"],
  cancelled: AbortSignal,
): Promise<CallToolResult> {
  const argumentsJson = stringifyJson(fromPlain(args));
  const first = await viewApi.callTool(view, { tool: name, argumentsJson }).catch((error) => {
    const problems = error instanceof ApiError ? error.problems : [];
    const unsaid = problems.filter(({ message }) => !messageOf(error).includes(message));
    const details = unsaid.map(({ path, message }) => (path ? `${path}: ${message}` : message));
    throw refusal([messageOf(error), ...details].join("\n"));
  });
  conversation.merge(first);

  let id = first.id;
  // The call may have ended meanwhile, and the app is no longer listening.
  const cancel = () => api.cancel(id).catch(() => {});
  if (cancelled.aborted) cancel();
  cancelled.addEventListener("abort", cancel);
  let call = await conversation.ended(id);
  while (call.replacedBy) {
    id = call.replacedBy;
    call = await conversation.ended(id);
  }
  cancelled.removeEventListener("abort", cancel);
  if (!hasResult(call)) throw refusal(reasonOf(call));
  return JSON.parse(await viewApi.resultJson(view, id));
}
