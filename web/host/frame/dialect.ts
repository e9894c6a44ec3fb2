import type { Older, Setup } from "../../sandbox/messages.ts";
import type { View } from "../api/view-types.ts";
import type { Hosting } from "./bridge/session.ts";
import { hostContext } from "./context.ts";

/**
 * ChatGPT gives `window.openai` to standard templates too. One that also shakes hands can do
 * without, and may take the object to mean that it is in ChatGPT, so it does not get it.
 */
function olderDialect({ dialect }: View, html: string): Older["dialect"] | undefined {
  if (dialect !== "mcp-app") return dialect;
  const usesOpenai = /\b(window|globalThis|self)\??\.openai\b/.test(html);
  return usesOpenai && !html.includes("ui/initialize") ? "openai" : undefined;
}

/** What the prelude starts from. For an older app, this waits for the call to end. */
export async function setupOf(hosting: Hosting, html: string): Promise<Setup> {
  const { view, conversation, card, display } = hosting;
  const setup = { storage: view.storage, storageBytes: view.limits.storageBytes };
  const dialect = olderDialect(view, html);
  if (!dialect) return setup;

  await conversation.ended(card.id);
  const { input, end } = hosting.progress();
  const result = end && "result" in end ? await end.result() : undefined;
  const context = { ...hostContext(view, display), viewState: JSON.parse(view.stateJson) };
  return { ...setup, older: { dialect, context, input, result } };
}
