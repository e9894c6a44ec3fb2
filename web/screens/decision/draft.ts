import { signal } from "@preact/signals";
import { type Json, type JsonObject, stringifyJson, tryParseJson } from "../../kit/json.ts";
import type { ToolResult } from "../../kit/result/read.ts";
import { messageOf } from "../../kit/result/tool-result.ts";
import type { Host } from "../app/host.ts";
import { fittedTo } from "../business/links.ts";
import { t } from "./text.ts";

export type DraftState = "open" | "committed" | "rejected" | "expired";

/** What the person has made of the proposal. */
export interface Choice {
  unticked?: number[];
  text?: string;
}

interface Handle {
  handle: string;
  /** In milliseconds since 1970. */
  expiresAt: number;
  state: DraftState;
}

interface Saved {
  /** Tells this proposal from one that the card asked for later. */
  handle?: string;
  state: DraftState;
  choice?: Choice;
}

function succeeded(result: ToolResult) {
  if (result.isError) throw new Error(messageOf(result) || t("The tool gave no reason."));
  return result;
}

/**
 * A proposal, which commits once. Vitrine sees to that through the result's handle. With no handle,
 * the screen calls the commit tool itself, and remembers that in the card's state.
 */
export class Draft {
  readonly state = signal<DraftState>("open");
  readonly busy = signal(false);
  readonly failure = signal<unknown>();
  /** Undefined when what was committed is not what was chosen here. */
  readonly choice = signal<Choice | undefined>({});
  /** The commit tool's answer, if it came since the screen was loaded. */
  readonly answer = signal<ToolResult>();
  /** The arguments that ran, if the person edited them on the host's approval sheet. */
  readonly edited = signal<Json>();
  readonly expiresAt?: number;
  private readonly handle?: string;

  constructor(
    private readonly host: Host,
    private readonly tool: string,
    proposal: ToolResult,
    /** Whether the card saves what becomes of it. */
    private readonly isKept: boolean,
  ) {
    const given = proposal._meta?.["vitrine/draft"] as Handle | undefined;
    this.handle = given?.handle;
    this.expiresAt = given?.expiresAt;
    const stored = isKept ? (host.viewState?.draft as Saved | undefined) : undefined;
    const saved = stored?.handle === this.handle ? stored : undefined;
    const state = given?.state ?? saved?.state ?? "open";
    this.state.value = state;
    if (state !== "committed") this.choice.value = saved?.choice ?? {};
    else this.choice.value = saved?.state === "committed" ? saved.choice : undefined;
  }

  choose(choice: Choice) {
    this.choice.value = choice;
    this.save();
  }

  /** Whether it committed. After a denial or a tool's error the draft is still open. */
  commit(args: JsonObject): Promise<boolean> {
    return this.decide("committed", async () => {
      const sent = fittedTo((await this.host.describe(this.tool))?.tool, args);
      const argumentsJson = stringifyJson(sent);
      const answer = this.handle
        ? succeeded(await this.host.commit(this.tool, argumentsJson, this.handle))
        : succeeded(await this.host.submit(this.tool, sent));
      this.answer.value = answer;
      const ran = tryParseJson(String(answer._meta?.["vitrine/argumentsJson"] ?? argumentsJson));
      if (ran === undefined || stringifyJson(ran) === argumentsJson) return;
      this.edited.value = ran;
      this.choice.value = undefined;
    });
  }

  reject() {
    return this.decide("rejected", async () => {
      if (!this.handle) return;
      succeeded(
        await this.host.callTool("vitrine/reject_draft", new Map([["handle", this.handle]])),
      );
    });
  }

  /** A call that is under way may still commit: the host judges it by when it was sent. */
  expire() {
    if (this.state.peek() === "open" && !this.busy.peek()) this.state.value = "expired";
  }

  private async decide(state: DraftState, send: () => Promise<void>) {
    if (this.busy.peek() || this.state.peek() !== "open") return false;
    this.busy.value = true;
    this.failure.value = undefined;
    try {
      await send();
      this.state.value = state;
      this.save();
      return true;
    } catch (error) {
      this.failure.value = error;
      return false;
    } finally {
      this.busy.value = false;
    }
  }

  private save() {
    if (!this.isKept) return;
    const draft: Saved = {
      handle: this.handle,
      state: this.state.peek(),
      choice: this.choice.peek(),
    };
    this.host.saveViewState({ draft });
  }
}
