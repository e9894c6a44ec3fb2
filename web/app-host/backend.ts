// All that hosting an app needs from outside. Whoever shows an app, such as a card, provides it.
import type { CallToolRequest, CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ReadonlySignal } from "@preact/signals";
import type { StorageChange } from "../kit/sandbox-messages.ts";
import type { Progress } from "./bridge/delivery.ts";
import type { ProxyFrame } from "./proxy-frame.ts";
import type { MessageFacts, Trace } from "./trace.ts";
import type { AppView } from "./view.ts";

/** A place that shows an app. It outlasts its mounts. */
export interface Backend<View extends AppView = AppView> {
  /** Tells this place from all others on the page. */
  id: string;
  /** Whether the app may start in the display mode that it prefers, unlike one from the history. */
  isNew: boolean;
  /** Gives nothing if the place has gone meanwhile. `trace` takes what there is to warn of. */
  open(trace: Trace): Promise<ViewBackend<View> | undefined>;
}

/** What a back end may do to the app that it serves. */
export interface HostedApp {
  close(reason?: string): Promise<void>;
  callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult>;
}

export type RelayedMethod =
  `${"tools" | "prompts" | "resources" | "resources/templates"}/list` | "resources/read";

/** What an app would like to hand to the user: addresses to open, files to save, or both. */
export interface Offer {
  links: URL[];
  files: { name: string; blob: Blob }[];
}

/** The app's own requests. A rejection is the app's answer, so it should be a `ProtocolError`. */
export interface AppRequests {
  callTool(params: CallToolRequest["params"], cancelled: AbortSignal): Promise<CallToolResult>;
  relay(method: RelayedMethod, params: object, cancelled: AbortSignal): Promise<object>;
  saveState(stateJson: string): Promise<unknown>;
  setModelContext(params: object): Promise<unknown>;
  sendMessage(content: unknown, byUser: boolean): Promise<unknown>;
}

/** Serves one view, until `close`. The cause of a rejection may be shown to the user. */
export interface ViewBackend<View extends AppView = AppView> {
  view: View;
  /** Names the frame for a screen reader. */
  frameTitle: string;
  theme: ReadonlySignal<McpUiTheme>;
  requests: AppRequests;
  /** The view's outer frame, if that was loaded ahead. */
  frame?: ProxyFrame;
  template(): Promise<string>;
  /** Called once the app is being mounted. Returns the function that is called at its end. */
  attach(app: HostedApp): () => void;

  /** How far the call that the app draws has come. It reads signals. */
  progress(): Progress;
  /** Resolves when `progress` has its end. */
  callEnded(): Promise<unknown>;
  /** How often the app's server has changed each list, such as `tools`. It reads signals. */
  listChanges(): Record<string, number> | undefined;

  /** Rejects unless the address may be offered. */
  checkLink(url: URL): Promise<unknown>;
  /** Gives the name to save each file under. Rejects unless they may be offered. */
  nameFiles(files: { uri: string; mimeType: string; size: number }[]): Promise<string[]>;
  /** Asks the user, outside the frame. Resolves with whether they took the offer. */
  offer(offer: Offer, cancelled: AbortSignal): Promise<boolean>;

  saveStorage(change: StorageChange): Promise<unknown>;
  /** Replaces the tools that the app itself offers. */
  setOwnTools(tools: Tool[]): Promise<unknown>;
  /** A call of this tool was dropped for its size. */
  reportLargeCall(tool: string): void;
  log(messages: MessageFacts[]): Promise<unknown>;
  /** Takes the last messages. It must start its work before it returns: the page may be closing. */
  close(messages: MessageFacts[]): Promise<unknown>;
}
