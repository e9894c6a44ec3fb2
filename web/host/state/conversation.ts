import { computed, effect, signal } from "@preact/signals";
import { api } from "../api/client.ts";
import { ApiError } from "../api/http.ts";
import type { Call, Message } from "../api/types.ts";

export const isOpen = ({ state }: Call) => state === "pending" || state === "running";
export const hasResult = ({ state }: Call) => state === "done" || state === "error";

/** An ended call of an app is kept only so that a late, older copy cannot revive it. */
const endedAppCallsKept = 500;

/** The conversation on the screen: its calls, and the apps that are mounted in it. */
export class OpenConversation {
  readonly status = signal<"loading" | "ready" | "missing">("loading");
  /** In the order first seen. */
  readonly calls = signal<ReadonlyMap<string, Call>>(new Map());
  readonly cards = computed(() => [...this.calls.value.values()].filter((call) => !call.viewId));
  /** What apps have said, oldest first. */
  readonly messages = signal<readonly Message[]>([]);
  /** The newest message that came while the conversation was open, until the user has seen it. */
  readonly unseen = signal<Message>();
  readonly needsApproval = computed(() =>
    [...this.calls.value.values()].some(
      ({ state, viewId }) => state === "pending" && (!viewId || this.views.value.has(viewId)),
    ),
  );
  /** The calls whose end an app in this tab waits for: its card's, and those that it made. */
  readonly awaited = computed(() => {
    if (this.views.value.size === 0) return [];
    return [...this.cards.value.filter(isOpen).map(({ id }) => id), ...this.asked.value];
  });
  readonly isAwaited = computed(() => this.awaited.value.length > 0);
  /** The ids of the cards that show only their header. */
  readonly collapsed = signal<ReadonlySet<string>>(new Set());
  /** The views that are alive in this tab, each with the function that tears it down. */
  readonly views = signal<ReadonlyMap<string, () => Promise<void>>>(new Map());
  readonly leaving = signal(false);
  /** Only the stream moves this: a reply can be newer than changes that are still on their way. */
  private revision = 0;
  private readonly asked = signal<string[]>([]);

  constructor(readonly id: string) {}

  /** Where the event stream starts. Loads the conversation first, if that is still to do. */
  async resumePoint() {
    if (this.status.value === "loading") await this.load();
    return this.status.value === "ready" ? { id: this.id, revision: this.revision } : undefined;
  }

  /** Takes a call from the event stream. */
  receive(call: Call) {
    this.revision = Math.max(this.revision, call.revision);
    this.merge(call);
  }

  /** Takes a message from the event stream. */
  receiveMessage(message: Message) {
    this.revision = Math.max(this.revision, message.revision);
    if (this.messages.value.some(({ id }) => id === message.id)) return;
    this.messages.value = [...this.messages.value, message];
    this.unseen.value = message;
  }

  /** Takes copies of calls from anywhere, and keeps the newest of each. */
  merge(...copies: Call[]) {
    const calls = new Map(this.calls.peek());
    for (const call of copies) {
      if (call.revision > (calls.get(call.id)?.revision ?? -1)) calls.set(call.id, call);
    }
    const ended = [...calls.values()].filter((call) => call.viewId && !isOpen(call));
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

  setCollapsed(card: string, collapsed: boolean) {
    const others = [...this.collapsed.value].filter((id) => id !== card);
    this.collapsed.value = new Set(collapsed ? [...others, card] : others);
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
      const { calls, messages, revision } = await api.conversation(this.id);
      this.merge(...calls);
      this.messages.value = messages;
      this.revision = revision;
      this.status.value = "ready";
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      this.status.value = "missing";
    }
  }
}
