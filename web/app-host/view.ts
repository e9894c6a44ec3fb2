import type { Tool } from "@modelcontextprotocol/client";
import type { McpUiDisplayMode, McpUiResourceCsp } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Older } from "../kit/sandbox-messages.ts";

/** What an app's frames are made from. */
export interface FrameTerms {
  /** The address of the outer frame. */
  proxyUrl: string;
  realOrigin: boolean;
  permissions: { granted: string[] };
}

export const grantedPermissions = ({ permissions }: FrameTerms) =>
  Object.fromEntries(permissions.granted.map((name) => [name, {}]));

/** What hosting needs to know of a view: one mount of an app, as the server has allowed it. */
export interface AppView extends FrameTerms {
  dialect: "mcp-app" | Older["dialect"];
  hostVersion: string;
  tool: Tool;
  csp: { domains: McpUiResourceCsp };
  displayModes: McpUiDisplayMode[] | null;
  preferredDisplayMode: McpUiDisplayMode | null;
  stateJson: string;
  storage: [string, string][];
  limits: Limits;
}

export type Limits = Record<
  | `${"min" | "max"}Height`
  | `${"message" | "download" | "state" | "storage"}Bytes`
  | "messageBurst"
  | "messagesPerSecond",
  number
>;
