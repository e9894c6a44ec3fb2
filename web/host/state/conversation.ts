import type { CallToolResult } from "@modelcontextprotocol/client";
import { batch, computed, effect, signal } from "@preact/signals";
import { api } from "../api/client.ts";
import { ApiError } from "../api/http.ts";
import type { Call, Conversation, Place } from "../api/types.ts";
import { Chat } from "./chat.ts";
import { KeptSet } from "./kept-set.ts";

export const isOpen = ({ state }: Call) =>
  state === "preparing" || state === "pending" || state === "awaiting" || state === "running";
export const hasResult = ({ state }: Call) => state === "done" || state === "error";

/** An ended call of an app is kept only so that a late, older copy cannot revive it. */
const endedAppCallsKept = 500;

/** The conversation on the screen: its calls, its chat, and the apps that are mounted in it. */
export class OpenConversation {
  readonly status = signal<"loading" | "ready" | "missing" | "deleted">("loading");
  /** Undefined until it has been loaded. */
  readonly place = signal<Place>();
  /** As it was last loaded. */
  readonly facts = signal<Conversation>();
  /** In the order first seen. */
  readonly calls = signal<ReadonlyMap<string, Call>>(new Map());
  readonly cards = computed(() => [...this.calls.value.values()].filter((call) => !call.viewId));
  /** By card: the call whose result it shows in this tab, where its screen has run the tool again. */
  readonly shown = signal<ReadonlyMap<string, Call>>(new Map());
  readonly chat = new Chat();
  readonly needsApproval = computed(() =>
    [...this.calls.value.values()].some(
      ({ state, viewId }) => state === "pending" && (!viewId || this.views.value.has(viewId)),
    ),
  );
  /** What a server asks the user. A call of an app in another tab is that tab's to answer for. */
  readonly elicitation = computed(() =>
    this.chat.questions.value
      .filter((question) => question.kind !== "app-tool")
      .find(({ callId }) => {
        const view = this.calls.value.get(callId)?.viewId;
        return !view || this.views.value.has(view);
      }),
  );
  /** The calls whose end an app in this tab waits for: its card's, and those that it made. */
  readonly awaited = computed(() => {
    if (this.views.value.size === 0) return [];
    return [...this.cards.value.filter(isOpen).map(({ id }) => id), ...this.asked.value];
  });
  readonly isAwaited = computed(() => this.awaited.value.length > 0 || this.chat.isRunning.value);
  /** The ids of the cards that show only their header. */
  readonly collapsed: KeptSet;
  /** The id of the card in the side panel, if any. */
  readonly aside: KeptSet;
  /** The ids of the writes with an unknown outcome that the user has looked into. */
  readonly checked: KeptSet;
  /** The views that are alive in this tab, each with the function that tears it down. */
  readonly views = signal<ReadonlyMap<string, () => Promise<void>>>(new Map());
  readonly leaving = signal(false);
  /** Only the stream moves this: a reply can be newer than changes that are still on their way. */
  private revision = 0;
  private readonly pushed = signal<{ call: string; result: CallToolResult }>();
  private readonly asked = signal<string[]>([]);

  constructor(readonly id: string) {
    this.collapsed = new KeptSet(`collapsed.${id}`);
    this.aside = new KeptSet(`aside.${id}`);
    this.checked = new KeptSet(`checked.${id}`);
  }

  noteDeletion() {
    batch(() => {
      this.status.value = "deleted";
      this.facts.value = undefined;
      this.calls.value = new Map();
      this.collapsed.clear();
      this.aside.clear();
      this.checked.clear();
    });
  }

  /** Where the event stream starts. Loads the conversation first, if that is still to do. */
  async resumePoint() {
    if (this.status.value === "loading") await this.load();
    return this.status.value === "ready" ? { id: this.id, revision: this.revision } : undefined;
  }

  /** Takes a change from the event stream. */
  receive(event: "call" | "message" | "turn" | "question", json: string) {
    const changed = JSON.parse(json);
    this.revision = Math.max(this.revision, changed.revision);
    if (event === "call") this.merge(changed);
    if (event === "message") this.chat.receive(changed);
    if (event === "turn") this.chat.merge({ turns: [changed] });
    if (event === "question") this.chat.merge({ questions: [changed] });
  }

  receiveResult(json: string) {
    this.pushed.value = JSON.parse(json);
  }

  /** A call's result as its server gave it, if the stream has just brought that. */
  pushedResult(call: string) {
    const pushed = this.pushed.value;
    return pushed?.call === call ? pushed.result : undefined;
  }

  /** Takes the conversation as it now stands, without the stream. Gives its revision. */
  async catchUp() {
    const state = await api.conversation(this.id);
    const { profile, system } = state.conversation;
    batch(() => {
      this.place.value = this.place.peek() ?? { profile, system };
      this.facts.value = state.conversation;
      this.merge(...state.calls);
      this.chat.merge(state);
      if (this.status.peek() === "loading") {
        this.shown.value = new Map(state.shown.map((call) => [call.cardId ?? "", call]));
      }
    });
    return state.revision;
  }

  /** Takes copies of calls from anywhere, and keeps the newest of each. */
  merge(...copies: Call[]) {
    const calls = new Map(this.calls.peek());
    for (const call of copies) {
      if (call.revision > (calls.get(call.id)?.revision ?? -1)) calls.set(call.id, call);
    }
    const ended = [...calls.values()].filter(
      (call) => call.viewId && !isOpen(call) && call.state !== "unknown" && !call.referral,
    );
    ended.sort((a, b) => a.revision - b.revision);
    for (const { id } of ended.slice(0, -endedAppCallsKept)) calls.delete(id);
    this.calls.value = calls;
  }

  /** Resolves with a call once it has ended. */
  ended(id: string): Promise<Call> {
    this.asked.value = [...this.asked.peek(), id];
    return new Promise((resolve) => {
      const stop = effect(() => {
        const call = this.calls.value.get(id);
        if (!call || isOpen(call)) return;
        this.asked.value = this.asked.peek().filter((other) => other !== id);
        resolve(call);
        queueMicrotask(() => stop());
      });
    });
  }

  /** With null, the card shows its own result. */
  setShown(card: string, call: Call | null) {
    const others = [...this.shown.peek()].filter(([id]) => id !== card);
    this.shown.value = new Map(call ? [...others, [card, call]] : others);
  }

  /** Returns the function that takes the view off the list again. */
  addView(id: string, tearDown: () => Promise<void>) {
    this.views.value = new Map(this.views.peek()).set(id, tearDown);
    return () => {
      this.views.value = new Map([...this.views.peek()].filter(([other]) => other !== id));
    };
  }

  /** Gives every app its time to save. */
  async leave() {
    this.leaving.value = true;
    await Promise.all(Array.from(this.views.value.values(), (tearDown) => tearDown()));
  }

  private async load() {
    try {
      this.revision = await this.catchUp();
      this.status.value = "ready";
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      this.status.value = "missing";
    }
  }
}
