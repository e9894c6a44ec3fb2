// What the host, the proxy and the prelude say to each other. None of it reaches the app.
import type { CallToolResult } from "@modelcontextprotocol/client";
import type {
  McpUiHostContext,
  McpUiResourcePermissions,
  McpUiTheme,
} from "@modelcontextprotocol/ext-apps/app-bridge";

/** The specification keeps methods that start like this between the host and the proxy. */
export const reserved = "ui/notifications/sandbox-";

/** The params of `sandbox-resource-ready`. */
export interface Resource {
  html: string;
  /** The attribute of the app's frame. */
  sandbox: string;
  permissions: McpUiResourcePermissions;
  setup: Setup;
}

export interface Setup {
  storage: [string, string][];
  storageBytes: number;
  /** For an app that was written for other messages than those of MCP Apps. */
  older?: Older;
}

/** Older apps expect their data to be there when their first script runs. */
export interface Older {
  dialect: "openai" | "mcp-ui";
  context: McpUiHostContext;
  input?: Record<string, unknown>;
  result?: CallToolResult;
}

export interface StorageChange {
  clear: boolean;
  items: [string, string | null][];
}

/** The params of `sandbox-report`, which goes up. */
export type Report =
  | { kind: "blocked"; directive: string; uri: string }
  | { kind: "console"; level: "error" | "warning"; text: string }
  | { kind: "storage"; change: StorageChange }
  | { kind: "key"; key: "escape" | "launcher" }
  | { kind: "link"; url: string }
  | { kind: "height"; pixels: number }
  | { kind: "layer"; message: unknown }
  | { kind: "activity" | "pong" | "loaded" | "present" | "left" | "flood" };

/** The params of `sandbox-control`, which goes down. */
export type Control =
  | { kind: "theme"; theme: McpUiTheme }
  | { kind: "layer"; message: unknown }
  | { kind: "warm" | "ping" | "confirm-load" | "confirm-presence" };

/** The way to the host that the app neither sees nor uses. */
export interface Link {
  report(report: Report): void;
  listen(listener: (control: Control) => void): void;
}
