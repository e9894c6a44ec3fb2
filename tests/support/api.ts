import { expect } from "@playwright/test";
import type { Call, Conversation, ServerHealth } from "../../web/host/api/types.ts";

/** For `expect.poll`, whose own pauses start at 100 ms and grow to a second. */
export const intervals = [10, 20, 50, 100];

/** A signed-in client of the host's API, as the page would be. */
export class Api {
  private constructor(
    private readonly origin: string,
    /** The cookie, the secret and the origin that every call carries. */
    readonly headers: Record<string, string>,
  ) {}

  static async signIn(origin: string, token: string) {
    const body = JSON.stringify({ token });
    return Api.from(origin, await fetch(`${origin}/api/sign-in`, { method: "POST", body }));
  }

  /** From the answer to a sign-in. */
  static async from(origin: string, response: Response) {
    const headers = { Origin: origin, "Content-Type": "application/json" };
    if (!response.ok) throw new Error(`Sign-in: ${response.status} ${await response.text()}`);
    const { secret } = await response.json();
    const cookie = response.headers.getSetCookie().map((line) => line.split(";")[0]);
    return new Api(origin, { ...headers, Cookie: cookie.join("; "), "X-Vitrine-Secret": secret });
  }

  /** The response, whatever its status. */
  request(method: string, path: string, body?: unknown) {
    return fetch(this.origin + path, {
      method,
      headers: this.headers,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  }

  async get<T>(path: string): Promise<T> {
    return JSON.parse(await this.text("GET", path));
  }

  async post<T>(path: string, body: unknown = {}): Promise<T> {
    return JSON.parse(await this.text("POST", path, body));
  }

  /** The exact body. Throws on a status of 400 or more. */
  async text(method: string, path: string, body?: unknown) {
    const response = await this.request(method, path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text;
  }

  /** Waits until no server is starting. */
  async servers() {
    const list = async () => (await this.get<{ servers: ServerHealth[] }>("/api/servers")).servers;
    await expect
      .poll(async () => (await list()).filter((server) => server.state === "starting"), {
        timeout: 60_000,
        intervals,
      })
      .toEqual([]);
    return list();
  }

  /** Runs a tool in a new conversation, and waits until it has ended or waits for approval. */
  async run(server: string, tool: string, args: object | string = {}, place = {}) {
    const conversation = await this.post<Conversation>("/api/conversations", place);
    const argumentsJson = typeof args === "string" ? args : JSON.stringify(args);
    const { id } = await this.post<Call>(`/api/conversations/${conversation.id}/calls`, {
      server,
      tool,
      argumentsJson,
    });
    const call = () => this.get<Call>(`/api/calls/${id}`);
    await expect.poll(async () => (await call()).state, { intervals }).not.toBe("running");
    return call();
  }
}
