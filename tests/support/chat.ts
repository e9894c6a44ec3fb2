import { expect } from "@playwright/test";
import type { Api } from "./api.ts";

/** One conversation with a model, through the API. */
export class Chat {
  constructor(
    readonly api: Api,
    readonly id: string,
  ) {}

  static async start(api: Api) {
    return new Chat(api, (await api.post("/api/conversations")).id);
  }

  /** The same conversation, through another process or after a restart. */
  through(api: Api) {
    return new Chat(api, this.id);
  }

  /** Its calls, messages, turns and open questions. */
  read() {
    return this.api.get(`/api/conversations/${this.id}`);
  }

  post(route: string, body: object = {}) {
    return this.api.post(`/api/conversations/${this.id}/${route}`, body);
  }

  /** Waits until `pick` finds something in the conversation, and returns that. */
  async until(pick) {
    let found: unknown;
    const look = async () => {
      found = pick(await this.read());
      return found;
    };
    await expect.poll(look, { timeout: 40_000, intervals: [25, 50, 100] }).toBeTruthy();
    return found;
  }

  /** Waits until no turn runs, and returns the last. */
  ended() {
    return this.until(({ turns }) => turns.at(-1)?.state !== "running" && turns.at(-1));
  }

  /** Does not wait for the turn. `more` may have `model` and `replaces`. */
  send(text: string, more: object = {}) {
    return this.post("messages", { text, ...more });
  }

  /** Returns the turn once it has ended. */
  async say(text: string, more: object = {}) {
    await this.send(text, more);
    return this.ended();
  }

  async retry(more: object = {}) {
    await this.post("retry", more);
    return this.ended();
  }

  /** The first call in that state. */
  call(state: string) {
    return this.until(({ calls }) => calls.find((call) => call.state === state));
  }

  /** Each message that has text, as "origin: text". */
  async lines() {
    return (await this.read()).messages.flatMap(({ origin, contentJson }) =>
      JSON.parse(contentJson).map(({ text }) => `${origin}: ${text}`),
    );
  }
}
