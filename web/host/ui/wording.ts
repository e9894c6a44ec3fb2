import { humanize } from "../../kit/labels.ts";
import type { Call, CallState, Effect, GrantScope, Origin, ToolEntry } from "../api/types.ts";

export type Tone = "plain" | "info" | "success" | "warning" | "danger";
export type Label = readonly [text: string, tone: Tone];

export const titleOf = (item: Call | ToolEntry) =>
  item.title || humanize("tool" in item ? item.tool : item.name);

export const effectLabels: Record<Effect, Label> = {
  read: ["Read", "plain"],
  write: ["Write", "warning"],
  destructive: ["Destructive", "danger"],
};

export const stateLabels: Record<CallState | "refused", Label> = {
  pending: ["Needs approval", "warning"],
  running: ["Running", "info"],
  done: ["Done", "success"],
  error: ["Error", "danger"],
  failed: ["Failed", "danger"],
  denied: ["Denied", "danger"],
  cancelled: ["Cancelled", "plain"],
  unknown: ["Outcome unknown", "warning"],
  replaced: ["Replaced", "plain"],
  refused: ["Refused", "danger"],
};

export const originLabels: Record<Origin, string> = {
  person: "Person",
  model: "Model",
  app: "App",
  outside: "Outside host",
};

export const scopeLabels: Record<GrantScope, string> = {
  view: "While this app is open",
  conversation: "In this conversation",
  always: "Always",
};

const outcomes: Partial<Record<CallState, string>> = {
  failed: "The call failed.",
  denied: "The call was denied, so nothing was sent to the server.",
  cancelled: "The call was cancelled.",
  unknown:
    "The call was cut off. It may or may not have made its change: check before repeating it.",
  replaced: "The call was replaced by an edited one.",
};

/** A sentence for a call that ended with no result. */
export const outcomeOf = ({ state }: Call) => outcomes[state];

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

export const dateTime = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** The time of day for today, and else the day. */
export function shortTime(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(undefined, { timeStyle: "short" })
    : date.toLocaleDateString(undefined, { month: "short", day: "numeric" });
}
