import { EventSourceParserStream } from "eventsource-parser/stream";
import { send } from "./http.ts";
import type {
  Approval,
  AuditPage,
  Call,
  Conversation,
  ConversationState,
  Grant,
  GrantScope,
  ServerHealth,
  ToolEntry,
  View,
} from "./types.ts";

/** A path whose interpolated parts are escaped. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));

const get = async <T>(path: string): Promise<T> => (await send("GET", path)).json();
const post = async <T>(path: string, body: object = {}): Promise<T> =>
  (await send("POST", path, body)).json();

export const api = {
  signIn: (token: string) => post<{ secret: string }>("/sign-in", { token }),
  signOut: () => send("POST", "/sign-out", {}),

  servers: () => get<{ servers: ServerHealth[] }>("/servers"),
  retryServer: (name: string) => send("POST", path`/servers/${name}/retry`, {}),
  tools: () => get<{ tools: ToolEntry[] }>("/tools"),

  conversations: () => get<{ conversations: Conversation[] }>("/conversations"),
  createConversation: () => post<Conversation>("/conversations"),
  conversation: (id: string) => get<ConversationState>(path`/conversations/${id}`),

  run: (conversation: string, request: { server: string; tool: string; argumentsJson: string }) =>
    post<Call>(path`/conversations/${conversation}/calls`, request),
  /** As text, which keeps every digit. */
  resultJson: async (call: string) => (await send("GET", path`/calls/${call}/result`)).text(),
  cancel: (call: string) => send("POST", path`/calls/${call}/cancel`, {}),
  approval: (call: string) => get<Approval>(path`/calls/${call}/approval`),
  approve: (call: string, choice: { argumentsJson?: string; grant?: GrantScope }) =>
    post<Call>(path`/calls/${call}/approve`, choice),
  deny: (call: string) => post<Call>(path`/calls/${call}/deny`),

  openView: (call: string) => post<View>(path`/calls/${call}/views`),
  viewResultJson: async (view: string) => (await send("GET", path`/views/${view}/result`)).text(),
  callFromView: (view: string, request: { tool: string; argumentsJson: string }) =>
    post<Call>(path`/views/${view}/calls`, request),
  closeView: (view: string) => send("POST", path`/views/${view}/close`, {}, { keepalive: true }),

  grants: () => get<{ grants: Grant[] }>("/grants"),
  revoke: (grant: string) => send("DELETE", path`/grants/${grant}`),
  audit: (before?: number) => get<AuditPage>(before ? path`/audit?before=${before}` : "/audit"),

  /** Resolves once the stream is open. */
  async events(from: { id: string; revision: number } | undefined, signal: AbortSignal) {
    const query = from ? path`?conversation=${from.id}&after=${from.revision}` : "";
    const response = await send("GET", `/events${query}`, undefined, { signal });
    return (response.body ?? new ReadableStream())
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
  },
};
