import { buildAllowAttribute } from "@modelcontextprotocol/ext-apps/app-bridge";
import { signal } from "@preact/signals";
import * as z from "zod";
import { type Control, type Report, type Resource, reserved } from "../kit/sandbox-messages.ts";
import { type FrameTerms, grantedPermissions } from "./view.ts";
import "./frame.css";

const address = z.string().max(32_768);

// An app with a real origin can script its proxy, so a report is no more trusted than the app.
const reportSchema: z.ZodType<Report> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("blocked"), directive: z.string().max(50), uri: address }),
  z.object({ kind: z.literal("console"), level: z.enum(["error", "warning"]), text: z.string() }),
  z.object({
    kind: z.literal("storage"),
    change: z.object({
      clear: z.boolean(),
      items: z.array(z.tuple([z.string(), z.string().nullable()])),
    }),
  }),
  z.object({ kind: z.literal("key"), key: z.enum(["escape", "launcher"]) }),
  z.object({ kind: z.literal("link"), url: address }),
  z.object({ kind: z.literal("height"), pixels: z.number() }),
  z.object({ kind: z.literal("layer"), message: z.unknown() }),
  z.object({ kind: z.enum(["activity", "pong", "left", "flood"]) }),
]);

type App = Pick<Resource, "html" | "setup">;

interface Listeners {
  /** Asked first about all that comes out of the frame. */
  admit(): boolean;
  onMessage(data: unknown): void;
  onReport(report: Report): void;
}

const reportOf = (kind: "left" | "flood") => ({ method: `${reserved}report`, params: { kind } });
const mostHeld = 5000;

const sandbox = (realOrigin: boolean) =>
  `allow-scripts allow-forms${realOrigin ? " allow-same-origin" : ""}`;

/**
 * The outer frame of one view. It is made by hand, outside the renderer's reach, so that nothing
 * reloads it and it can outlast its component for the teardown.
 */
export class ProxyFrame {
  readonly element = document.createElement("iframe");
  readonly origin: string;
  readonly isReady = signal(false);
  /** The app, if that was loaded ahead too. */
  preloaded?: string;
  private listeners?: Listeners;
  /** What has come out of the frame before its app had its place. */
  private readonly held: unknown[] = [];

  constructor(private readonly terms: FrameTerms) {
    const { element } = this;
    this.origin = new URL(terms.proxyUrl).origin;
    // The proxy speaks from its first script, so this listens before the frame has an address.
    addEventListener("message", this.receive);
    let loads = 0;
    element.addEventListener("load", () => ++loads > 1 && this.take(reportOf("left")));
    element.className = "starting";
    element.allow = buildAllowAttribute(grantedPermissions(terms));
    element.setAttribute("sandbox", sandbox(true));
    element.src = terms.proxyUrl;
  }

  open(container: HTMLElement, title: string) {
    const { element } = this;
    element.title = title;
    element.dataset.app = "";
    element.style.width = "";
    // Any other way to move a frame loads it again.
    if (element.isConnected) container.moveBefore(element, null);
    else container.append(element);
  }

  /** Starts the app before it has its place, at about that place's size. Its messages wait. */
  preload(app: App, width = 800) {
    Object.assign(this.element.style, { width: `${width}px`, height: "280px" });
    this.sendApp(app);
    this.preloaded = app.html;
  }

  load(app: App, listeners: Listeners) {
    this.listeners = listeners;
    if (this.preloaded === undefined) this.sendApp(app);
    for (const data of this.held.splice(0)) if (this.element.isConnected) this.take(data);
  }

  control(control: Control) {
    this.tellProxy("control", control);
  }

  post(message: object) {
    this.element.contentWindow?.postMessage(message, this.origin);
  }

  remove() {
    removeEventListener("message", this.receive);
    this.element.remove();
  }

  private sendApp({ html, setup }: App) {
    const { terms } = this;
    const permissions = grantedPermissions(terms);
    const resource: Resource = { html, setup, permissions, sandbox: sandbox(terms.realOrigin) };
    this.tellProxy("resource-ready", resource);
  }

  private tellProxy(name: string, params: object) {
    this.post({ jsonrpc: "2.0", method: reserved + name, params });
  }

  private readonly receive = ({ source, origin, data }: MessageEvent<unknown>) => {
    if (source && source === this.element.contentWindow && origin === this.origin) this.take(data);
  };

  private hold(data: unknown) {
    if (this.held.push(data) > mostHeld) this.held.splice(0, Infinity, reportOf("flood"));
  }

  private take(data: unknown) {
    const { listeners } = this;
    if (listeners && !listeners.admit()) return;
    const { method, params }: { method?: unknown; params?: unknown } = Object(data);
    if (method === `${reserved}proxy-ready`) {
      this.isReady.value = true;
      return;
    }
    if (!listeners) return this.hold(data);
    if (method !== `${reserved}report`) return listeners.onMessage(data);
    const report = reportSchema.safeParse(params);
    if (report.success) listeners.onReport(report.data);
  }
}
