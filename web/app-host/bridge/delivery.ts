import type { CallToolResult } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { effect } from "@preact/signals";

type Arguments = Record<string, unknown>;

/** How far the call that an app draws has come. */
export interface Progress {
  /** What a model has written of the arguments so far. */
  partial?: Arguments;
  /** The arguments, once the call is approved. */
  input?: Arguments;
  end?: { result: () => Promise<CallToolResult> } | { reason: string };
}

type Receiver = Pick<
  AppBridge,
  "sendToolInputPartial" | "sendToolInput" | "sendToolResult" | "sendToolCancelled"
>;

/**
 * The same progress, but the result is fetched as soon as there is one, while the app still loads.
 * Only the first to ask for it gets that copy. `stop` ends the watch.
 */
export function fetchingAhead(progress: () => Progress, isWanted: boolean) {
  let early: Promise<CallToolResult> | undefined;
  let hasBegun = !isWanted;
  const stop = effect(() => {
    const end = hasBegun ? undefined : progress().end;
    if (!end || !("result" in end)) return;
    hasBegun = true;
    early = end.result();
    early.catch(() => {});
  });
  const follow = (): Progress => {
    const now = progress();
    const { end } = now;
    if (!end || !("result" in end)) return now;
    const result = () => {
      const first = early ?? end.result();
      [early, hasBegun] = [undefined, true];
      return first;
    };
    return { ...now, end: { result } };
  };
  return { progress: follow, stop };
}

/**
 * Sends partial input until there is input, that once, and then the result or the cancellation
 * once. Follows the signals that `progress` reads. Returns the function that stops it.
 */
export function deliver(
  app: Receiver,
  progress: () => Progress,
  onError: (error: unknown) => void,
) {
  let sent: "nothing" | "input" | "all" = "nothing";
  let lastPartial: Arguments | undefined;
  let stopped = false;
  const advance = async ({ partial, input, end }: Progress) => {
    if (sent === "nothing" && input) {
      sent = "input";
      app.sendToolInput({ arguments: input }).catch(report);
    } else if (sent === "nothing" && !end && partial && partial !== lastPartial) {
      lastPartial = partial;
      app.sendToolInputPartial({ arguments: partial }).catch(report);
    }
    if (sent === "all" || !end) return;
    sent = "all";
    if ("reason" in end) return app.sendToolCancelled(end);
    const result = await end.result();
    if (!stopped) await app.sendToolResult(result);
  };
  const report = (error: unknown) => stopped || onError(error);
  const stop = effect(() => void advance(progress()).catch(report));
  return () => {
    stopped = true;
    stop();
  };
}
