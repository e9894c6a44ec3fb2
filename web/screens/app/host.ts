import {
  App,
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import { computed, signal } from "@preact/signals";
import * as z from "zod";
import type { Paging } from "../../kit/result/descriptor.ts";
import { mayBeRounded, type ToolResult, toolResult } from "../../kit/result/read.ts";

export type CallState =
  | { is: "waiting" }
  | { is: "done"; result: ToolResult }
  | { is: "cancelled"; reason?: string }
  | { is: "broken"; cause: string };

const defaultMaxHeight = 640;

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The screen's only link to the outside: the standard MCP Apps messages. */
export class Host {
  readonly call = signal<CallState>({ is: "waiting" });
  private readonly context = signal<McpUiHostContext>({});
  readonly locale = computed(() =>
    accepted(this.context.value.locale, (locale) => new Intl.Locale(locale)),
  );
  readonly timeZone = computed(() =>
    accepted(this.context.value.timeZone, (timeZone) => new Intl.DateTimeFormat([], { timeZone })),
  );
  private readonly app: App;
  private input: Record<string, unknown> | undefined;

  constructor(name: string) {
    this.app = new App({ name: `vitrine-${name}`, version: "1" });
    this.app.ontoolinput = (input) => {
      this.input = input.arguments ?? {};
    };
    // The SDK's own handler drops a whole result over one content block that it does not know.
    this.app.setNotificationHandler(
      "ui/notifications/tool-result",
      { params: z.looseObject({}) },
      (params) => {
        this.call.value = { is: "done", result: toolResult.parse(params) };
      },
    );
    this.app.ontoolcancelled = ({ reason }) => {
      if (this.call.value.is === "waiting") this.call.value = { is: "cancelled", reason };
    };
    this.app.onhostcontextchanged = () => this.followContext();
    this.app.onteardown = () => ({});
  }

  async connect() {
    try {
      await this.app.connect();
      this.followContext();
    } catch (error) {
      this.call.value = { is: "broken", cause: `Cannot reach the host: ${causeOf(error)}` };
    }
  }

  /** Calls the tool again with the same arguments and the given cursor. */
  async nextPage(paging: Paging, cursor: string): Promise<ToolResult> {
    if (!this.input) throw new Error("The host did not pass on the call's arguments.");
    if (mayBeRounded(this.input)) {
      throw new Error("An argument is a number too large for this screen to send again exactly.");
    }
    const input = { ...this.input, [paging.argument]: cursor };
    return toolResult.parse(await this.app.callServerTool({ name: paging.tool, arguments: input }));
  }

  private followContext() {
    const context = this.app.getHostContext() ?? {};
    if (context.theme) applyDocumentTheme(context.theme);
    if (context.styles?.variables) applyHostStyleVariables(context.styles.variables);
    if (context.styles?.css?.fonts) applyHostFonts(context.styles.css.fonts);
    const size: { height?: number; maxHeight?: number } = context.containerDimensions ?? {};
    const limit = size.height ?? size.maxHeight ?? defaultMaxHeight;
    document.documentElement.style.setProperty("--screen-max-height", `${limit}px`);
    this.context.value = context;
  }
}

/** A host's setting, unless Intl refuses it: the browser's own then applies. */
function accepted(setting: string | undefined, use: (setting: string) => unknown) {
  try {
    if (setting !== undefined) use(setting);
    return setting;
  } catch {
    return undefined;
  }
}
