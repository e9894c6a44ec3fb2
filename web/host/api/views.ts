// What the page asks on behalf of a view. Each call but `close` and `log` counts towards the view's
// rate limit (status 429), and fails with status 404 once the view is closed.

import { ApiError, get, path, post, query, send } from "./http.ts";
import { actForApp } from "./repeat-safe.ts";
import type { Call, Place } from "./types.ts";
import type {
  FileNames,
  LoggedMessage,
  ModelView,
  RelayedError,
  RelayedMethod,
  RelayedResult,
  SpareFrame,
  View,
} from "./view-types.ts";

const text = async (response: Promise<Response>) => (await response).text();

const retryMs = 250;
const mostRetries = 40;

/** For what must not be lost because the app has used up its rate on the server. */
export async function patiently<T>(request: () => Promise<T>): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await request();
    } catch (error) {
      const limited = error instanceof ApiError && error.status === 429;
      if (!limited || retries === mostRetries) throw error;
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }
}

export const viewApi = {
  open: (card: string, spareFrame?: string) =>
    post<View>(path`/calls/${card}/views`, { spareFrame }),
  /** With no app named, it is for a built-in screen. */
  spareFrame: (app: { server?: string; appUri?: string }, place: Place) =>
    post<SpareFrame>(`/frames${query(place)}`, app),
  /** The browser's cache keeps it, since a hash never changes its meaning. */
  template: (hash: string) => text(send("GET", path`/templates/${hash}`)),
  /** Takes the last messages for the log. */
  close: (view: string, messages: LoggedMessage[] = []) =>
    send("POST", path`/views/${view}/close`, { messages }, { keepalive: true }),
  /** At most 1,000 at a time. */
  log: (view: string, messages: LoggedMessage[]) =>
    send("POST", path`/views/${view}/log`, { messages }),

  /** The result of the view's card or of a call that it made, as the app is to get it. */
  resultJson: (view: string, call: string) =>
    text(send("GET", path`/views/${view}/result?call=${call}`)),
  /** For the audit log. The server answers with the refusal that the app has already had. */
  reportLargeCall: (view: string, tool: string) =>
    void send("POST", path`/views/${view}/calls`, { tool, tooLarge: true }).catch(() => {}),
  callTool: (
    view: string,
    request: { tool: string; argumentsJson: string; guess?: string },
    cancelled: AbortSignal,
  ) => actForApp<Call>(path`/views/${view}/calls`, request, cancelled),
  /** The card shows that call's result from now on: instead of all before, or `after` that call's. */
  show: (view: string, call: string, after?: string) =>
    send("POST", path`/views/${view}/shown`, { call, after }),
  relay: (view: string, method: RelayedMethod, params: object, signal?: AbortSignal) =>
    post<RelayedResult | RelayedError>(path`/views/${view}/relay`, { method, params }, { signal }),

  /** Status 422 for anything but an object or `null`, and above `stateBytes`. */
  saveState: (view: string, stateJson: string) =>
    send("POST", path`/views/${view}/state`, { stateJson }),
  /** `clear` comes first, and a null value removes its key. Status 422 above `storageBytes`. */
  saveStorage: (view: string, change: { clear: boolean; items: [string, string | null][] }) =>
    send("POST", path`/views/${view}/storage`, change),
  setModelContext: (view: string, params: object) =>
    send("POST", path`/views/${view}/context`, { params }),
  /** `content` is one block or a list of them. It joins the conversation, and starts a turn. */
  sendMessage: (view: string, content: unknown, byUser: boolean) =>
    send("POST", path`/views/${view}/messages`, { content, byUser }),
  /** Replaces the app's own tools, which end with the view. Status 422 for more than 50. */
  offerTools: (view: string, tools: object[]) =>
    send("POST", path`/views/${view}/tools`, { tools }),

  /** Answers for all of the view's undecided permissions. It counts from the next view on. */
  consent: (view: string, allowed: boolean) =>
    send("POST", path`/views/${view}/consent`, { allowed }),
  /** Takes a URL's `href`. Status 403 unless it may be offered to the user. */
  checkLink: (view: string, url: string) => send("POST", path`/views/${view}/link`, { url }),
  /** Status 422 above `downloadBytes` in all. */
  checkDownload: (view: string, files: { uri: string; mimeType: string; size: number }[]) =>
    post<FileNames>(path`/views/${view}/download`, { files }),

  modelView: (card: string) => get<ModelView>(path`/calls/${card}/model-view`),
};
