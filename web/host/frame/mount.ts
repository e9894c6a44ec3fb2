import { AppBridge, type McpUiDisplayMode } from "@modelcontextprotocol/ext-apps/app-bridge";
import { effect, type Signal, signal } from "@preact/signals";
import { messageOf } from "../api/http.ts";
import type { Call } from "../api/types.ts";
import type { View } from "../api/view-types.ts";
import { viewApi } from "../api/views.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { theme } from "../state/theme.ts";
import { titleOf } from "../ui/wording.ts";
import { callFromApp, deliverCard, refusal } from "./calls.ts";
import { hostContext } from "./context.ts";
import { Height } from "./height.ts";
import { askToOpen } from "./links.ts";
import { FrameTransport } from "./transport.ts";

const handshakeSeconds = 10;
const teardownMs = 1500;

export type DisplayMode = McpUiDisplayMode;

interface Events {
  /** The card owns this. The mount sets it when the app asks, and tells the app of each change. */
  display: Signal<DisplayMode>;
  /** The app asks to be closed. */
  onCloseRequest: () => void;
  onReady: () => void;
  /** The mount has ended, for this reason. */
  onFailure: (cause: string) => void;
}

/**
 * One life of one app: a view, a frame and a bridge. The frame is made by hand, outside the
 * renderer's reach, so that nothing reloads it and it can outlast its component for the teardown.
 */
export class Mount {
  readonly view = signal<View>();
  /** The display modes that are open to this app. */
  readonly modes = signal<DisplayMode[]>(["inline"]);
  /** Whether closing it now would interrupt something: a request, a prompt or the user. */
  readonly busy = signal(false);
  private readonly frame = document.createElement("iframe");
  private readonly cleanups: (() => void)[] = [];
  private bridge?: AppBridge;
  private step: "proxy" | "handshake" | "ready" = "proxy";
  private closing?: Promise<void>;
  private ended = false;

  constructor(
    private readonly container: HTMLElement,
    private readonly conversation: OpenConversation,
    private readonly card: Call,
    private readonly events: Events,
  ) {
    this.start().catch(this.fail);
  }

  /** Tells the app, and removes it when it has answered or its time is up. */
  readonly close = (_reason?: string): Promise<void> => {
    this.closing ??= this.tearDown();
    return this.closing;
  };

  private async tearDown() {
    if (this.step === "ready" && !this.ended) {
      this.frame.className = "closing";
      // An app that fails to answer is removed all the same.
      await this.bridge?.teardownResource({}, { timeout: teardownMs }).catch(() => {});
    }
    this.end();
  }

  private readonly fail = (cause: unknown) => {
    if (!this.ended && !this.closing) this.events.onFailure(messageOf(cause));
    this.end();
  };

  private end() {
    this.ended = true;
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }

  private async start() {
    const { frame, cleanups } = this;
    const view = await viewApi.open(this.card.id);
    // Nothing more can be done for a view that the server cannot be told about.
    const closeView = () => void viewApi.close(view.id).catch(() => {});
    if (this.ended || this.conversation.leaving.value) return closeView();
    this.view.value = view;
    addEventListener("pagehide", closeView);
    cleanups.push(closeView, this.conversation.addView(view.id, this.close), () => {
      removeEventListener("pagehide", closeView);
      frame.remove();
    });

    const origin = new URL(view.proxyUrl).origin;
    const bridge = this.makeBridge(view);
    this.bridge = bridge;
    cleanups.push(() => void bridge.close());
    const deadline = setTimeout(() => {
      if (this.step !== "ready") this.fail(this.missingStep(origin));
    }, handshakeSeconds * 1000);
    cleanups.push(() => clearTimeout(deadline));

    // The proxy speaks from its first script, so the bridge listens before the frame exists.
    await bridge.connect(new FrameTransport(frame, origin));
    if (this.ended) return;
    let loads = 0;
    frame.addEventListener("load", () => {
      if (++loads > 1) this.fail("The app left its page, so it was closed.");
    });
    frame.title = `${titleOf(this.card)}, drawn by ${view.builtIn ? "Vitrine" : this.card.server}`;
    frame.className = "starting";
    frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
    frame.src = view.proxyUrl;
    this.container.append(frame);
  }

  private makeBridge(view: View): AppBridge {
    const { frame, container, conversation, card, cleanups } = this;
    const width = signal(container.clientWidth);
    const context = () => hostContext(view, theme.value, width.value);
    const capabilities = { serverTools: {}, openLinks: {} };
    const hostInfo = { name: "Vitrine", version: view.hostVersion };
    const bridge = new AppBridge(null, hostInfo, capabilities, { hostContext: context() });

    const observer = new ResizeObserver(() => {
      width.value = container.clientWidth || width.value; // A hidden card has no width.
    });
    observer.observe(container);
    cleanups.push(() => observer.disconnect());

    const height = new Height(container.clientHeight);
    frame.style.height = `${height.pixels}px`;
    bridge.onsizechange = (size) => {
      height.report(size.height ?? Number.NaN, performance.now());
      frame.style.height = `${height.pixels}px`;
    };

    bridge.onsandboxready = () => {
      if (this.step !== "proxy") return;
      this.step = "handshake";
      viewApi
        .template(view.templateHash)
        .then((html) => bridge.sendSandboxResourceReady({ html }))
        .catch(this.fail);
    };

    bridge.oninitialized = () => {
      if (this.step !== "handshake" || !bridge.getAppVersion()) return;
      this.step = "ready";
      frame.className = "";
      this.events.onReady();
      cleanups.push(
        effect(() => bridge.setHostContext(context())),
        deliverCard(bridge, view.id, () => conversation.calls.value.get(card.id), this.fail),
      );
    };

    bridge.oncalltool = async (request, { mcpReq }) => {
      if (!bridge.getAppVersion()) throw refusal("Send ui/initialize before calling a tool.");
      return callFromApp(conversation, view.id, request, mcpReq.signal);
    };

    bridge.onopenlink = async ({ url }, { mcpReq }) => ({
      isError: !(await askToOpen(url, card.id, mcpReq.signal)),
    });
    return bridge;
  }

  private missingStep(origin: string): string {
    const late = `within ${handshakeSeconds} seconds.`;
    if (this.step === "proxy") return `The sandbox at ${origin} did not answer ${late}`;
    const step = this.bridge?.getAppVersion() ? "ui/notifications/initialized" : "ui/initialize";
    return `The app did not send ${step} ${late}`;
  }
}
