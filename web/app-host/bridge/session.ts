import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { effect, untracked } from "@preact/signals";
import { firstContext, hostCapabilities, hostContext } from "../context.ts";
import type { Hosting } from "../hosting.ts";
import { Channel } from "./channel.ts";
import { deliver, fetchingAhead } from "./delivery.ts";
import { OwnTools } from "./own-tools.ts";
import { answerRequests } from "./requests.ts";

/** The host's side of the MCP Apps protocol, with the app or with the layer under an older one. */
export class Session {
  readonly channel: Channel;
  readonly tools: OwnTools;
  private readonly bridge: AppBridge;
  private readonly stops: (() => void)[] = [];

  constructor(
    private readonly hosting: Hosting,
    post: (message: JSONRPCMessage) => void,
  ) {
    const { backend, view, trace, rate } = hosting;
    const onLargeCall = (tool: string) => backend.reportLargeCall(tool);
    this.channel = new Channel({ limits: view.limits, rate, trace, onLargeCall }, post);
    // With no client, the bridge passes nothing to a server by itself.
    this.bridge = new AppBridge(
      null,
      { name: "Vitrine", version: view.hostVersion },
      hostCapabilities(view),
      { hostContext: firstContext(hosting) },
    );
    this.tools = new OwnTools(this.bridge, backend, trace);
    answerRequests(this.bridge, hosting);
    this.bridge.setNotificationHandler("notifications/tools/list_changed", () => {
      if (this.channel.opened.peek()) this.tools.refresh();
    });
  }

  async connect() {
    const { bridge, channel, hosting } = this;
    const { backend, view, display, onError } = hosting;
    const connected = bridge.connect(channel);
    const call = fetchingAhead(() => backend.progress(), view.dialect === "mcp-app");
    this.stops.push(
      call.stop,
      effect(() => bridge.setHostContext(hostContext(hosting))),
      // Whoever finishes a handshake has heard nothing yet, so each one gets the call from its start.
      effect(() => {
        if (channel.handshake.value !== "done") return;
        return untracked(() => {
          display.offer(view.displayModes ?? bridge.getAppCapabilities()?.availableDisplayModes);
          this.tools.refresh();
          return deliver(bridge, call.progress, onError);
        });
      }),
      this.relayListChanges(),
    );
    await connected;
  }

  /** Resolves when the app has answered, or has failed to. */
  async tearDown(reason: string | undefined, signal: AbortSignal) {
    if (!this.channel.opened.peek()) return;
    await this.bridge.teardownResource(reason ? { reason } : {}, { signal }).catch(() => {});
  }

  close() {
    for (const stop of this.stops.splice(0)) stop();
    this.tools.end();
    this.bridge.close();
  }

  private relayListChanges() {
    const { backend, onError } = this.hosting;
    let before: Record<string, number> | undefined;
    return effect(() => {
      const changes = backend.listChanges();
      for (const [list, count] of Object.entries(changes ?? {})) {
        if (!before || before[list] === count) continue;
        this.bridge.notification({ method: `notifications/${list}/list_changed` }).catch(onError);
      }
      before = changes ?? before;
    });
  }
}
