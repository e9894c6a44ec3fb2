// Views: the mounts of apps.
import type { Tool } from "@modelcontextprotocol/client";
import type { Call } from "./calls.ts";
import type { Reason } from "./common.ts";

/** @opaque */
export type Permission = "camera" | "microphone" | "geolocation" | "clipboardWrite";
/** @opaque */
export type DomainKey = "connectDomains" | "resourceDomains" | "frameDomains" | "baseUriDomains";
export type DisplayMode = "inline" | "fullscreen" | "pip";

export interface View {
  id: string;
  /** The address of the outer frame. Its response carries the app's CSP. */
  proxyUrl: string;
  /** Names the HTML, which `api.template` fetches. */
  templateHash: string;
  /** The messages that the HTML was written for: MCP Apps, `window.openai` or legacy MCP-UI. */
  dialect: "mcp-app" | "openai" | "mcp-ui";
  builtIn: boolean;
  hostVersion: string;
  tool: Tool;
  /** Whether the app's frame shares the proxy's origin, which is this view's alone. */
  realOrigin: boolean;
  csp: Csp;
  permissions: ViewPermissions;
  /** From the resource's metadata. Null where it says nothing. */
  displayModes: DisplayMode[] | null;
  preferredDisplayMode: DisplayMode | null;
  prefersBorder: boolean | null;
  /** What an app in this card last saved: an object, or `null`. */
  stateJson: string;
  /** The `localStorage` of this user and server, as pairs of key and value. */
  storage: [string, string][];
  limits: ViewLimits;
  /** The latest run of the card's tool, if its built-in screen has run it again. */
  shown: Call | null;
  /** The id of the last call whose result the card shows, such as a further page. */
  lastShown: string;
  /** Why a built-in screen draws in place of the tool's own app. */
  withheld: "changed" | "unapproved" | "unlisted" | null;
  /** The ids of the open changes to the tool's app or definition. */
  pinChanges: string[];
}

export interface ViewPermissions {
  granted: Permission[];
  /** Declared and admitted, but the user has not been asked yet. */
  undecided: Permission[];
  refused: RefusedPermission[];
}

/** The frame of a view that has no card yet. A view that it fits gets its id. */
export interface SpareFrame {
  id: string;
  proxyUrl: string;
  templateHash: string;
  realOrigin: boolean;
  permissions: ViewPermissions;
}

export interface RefusedPermission {
  name: Permission;
  /** `reason` in English. */
  cause: string;
  reason: Reason;
}

export interface Csp {
  /** The header in force. */
  policy: string;
  domains: Record<DomainKey, string[]>;
  /** Declared, but not valid or not admitted by the operator. */
  dropped: DroppedDomain[];
  /** The server's `apps.allowEval` and `apps.allowWasm` settings. */
  eval: boolean;
  wasm: boolean;
}

export interface DroppedDomain {
  key: DomainKey;
  domain: string;
  cause: string;
}

export interface ViewLimits {
  minHeight: number;
  maxHeight: number;
  /** Of one message from the app. A download may be as large as `downloadBytes`. */
  messageBytes: number;
  /** An app may send `messageBurst` messages at once, and `messagesPerSecond` in the long run. */
  messageBurst: number;
  messagesPerSecond: number;
  downloadBytes: number;
  stateBytes: number;
  /** Of all keys and values, in UTF-8. */
  storageBytes: number;
}

/**
 * One message between host and app, as the server's log keeps it.
 * @opaque
 */
export interface LoggedMessage {
  direction: "from-app" | "to-app";
  /** A response has its request's method. Empty for a malformed message. */
  method: string;
  time: number;
  size: number;
  /** `sent` is a request or notification. `result` and `error` are responses. */
  outcome: "sent" | "result" | "error" | "dropped";
}

export interface ViewLog {
  messages: LoggedMessages;
}

/** @opaque */
type LoggedMessages = LoggedMessage[];

export interface RelayedResult {
  result: object;
}

/** A server's own error, with its code. */
export interface RelayedError {
  error: { code: number; message: string };
}

/** The name to save each file of a download under. */
export interface FileNames {
  names: string[];
}

/** What a model is given of a card. Each is JSON, and `null` where there is nothing. */
export interface ModelView {
  /** The params of the last `ui/update-model-context`. */
  contextJson: string;
  /** The tools that the card's open views offer. */
  toolsJson: string;
  /** The result's `content`. */
  contentJson: string;
}

/** A user's answer to a server's wish for a device permission. */
export interface Consent {
  id: string;
  server: string;
  permission: Permission;
  allowed: boolean;
  createdAt: number;
}
