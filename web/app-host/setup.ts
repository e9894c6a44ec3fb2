import type { Older, Setup } from "../kit/sandbox-messages.ts";
import { firstContext } from "./context.ts";
import type { Hosting } from "./hosting.ts";
import type { AppView } from "./view.ts";

/**
 * ChatGPT gives `window.openai` to standard templates too. One that also shakes hands can do
 * without, and may take the object to mean that it is in ChatGPT, so it does not get it.
 */
export function olderDialect({ dialect }: AppView, html: string): Older["dialect"] | undefined {
  if (dialect !== "mcp-app") return dialect;
  const usesOpenai = /\b(window|globalThis|self)\??\.openai\b/.test(html);
  return usesOpenai && !html.includes("ui/initialize") ? "openai" : undefined;
}

export const plainSetup = ({ storage, limits }: AppView): Setup => ({
  storage,
  storageBytes: limits.storageBytes,
});

/** What the prelude starts from. For an older app, this waits for the call to end. */
export async function setupOf(hosting: Hosting, html: string): Promise<Setup> {
  const { view, backend } = hosting;
  const setup = plainSetup(view);
  const dialect = olderDialect(view, html);
  if (!dialect) return setup;

  await backend.callEnded();
  const { input, end } = backend.progress();
  const result = end && "result" in end ? await end.result() : undefined;
  return { ...setup, older: { dialect, context: firstContext(hosting), input, result } };
}
