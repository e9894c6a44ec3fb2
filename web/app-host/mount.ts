import type { CallToolResult } from "@modelcontextprotocol/client";
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { causeOf } from "../kit/cause.ts";
import type { Backend, HostedApp } from "./backend.ts";
import { Rate } from "./bridge/limits.ts";
import { appClosed } from "./bridge/own-tools.ts";
import { Relay } from "./bridge/relay.ts";
import { Display, type DisplayMode } from "./display.ts";
import { RunningApp } from "./running-app.ts";
import { t } from "./text.ts";
import { Trace } from "./trace.ts";
import type { AppView } from "./view.ts";
import { ViewRecord } from "./view-record.ts";

export type { DisplayMode };

interface Events {
  /** The caller owns this. The mount sets it when the app asks, and tells the app of each change. */
  display: Signal<DisplayMode>;
  /** While true, the container has a height of its own in the inline mode too. */
  isBoxed?: ReadonlySignal<boolean>;
  onReady: () => void;
  /** The mount has ended, for this reason. */
  onFailure: (cause: string) => void;
  /** The app asks to be closed. */
  onCloseRequest: () => void;
}

/** One life of one app in a container, from opening a view to closing it. */
export class Mount<View extends AppView = AppView> implements HostedApp {
  readonly view = signal<View>();
  /** The display modes that are open to this app. */
  readonly modes = signal<DisplayMode[]>(["inline"]);
  /** Whether closing it now would interrupt a request or the user. */
  readonly busy = computed(() => this.app.value?.busy.value ?? false);
  /** Whether the app's script has kept its frame from answering for some seconds. */
  readonly stuck = computed(() => this.app.value?.stuck.value ?? false);
  /** The first error of an app that is late with its handshake. */
  readonly startError = computed(() => this.app.value?.startError.value);
  /** The tools that the app offers. */
  readonly tools = computed(() => this.app.value?.tools.list.value ?? []);
  /** It stays readable after the mount has ended. */
  readonly trace = new Trace();
  readonly ended = signal(false);

  private readonly app = signal<RunningApp>();
  private readonly cleanups: (() => void)[] = [];
  private closing?: Promise<void>;

  constructor(
    private readonly container: HTMLElement,
    private readonly backend: Backend<View>,
    private readonly events: Events,
  ) {
    this.start().catch(this.fail);
  }

  /** Tells the app, and removes it when it has answered or its time is up. */
  readonly close = (reason?: string): Promise<void> => {
    this.closing ??= this.tearDown(reason);
    return this.closing;
  };

  /** Has the caller close the app. */
  requestClose() {
    this.events.onCloseRequest();
  }

  /** Calls one of the app's own tools. */
  async callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult> {
    const app = this.app.peek();
    if (!app) throw appClosed();
    return app.tools.call(name, args);
  }

  private async tearDown(reason?: string) {
    const app = this.app.peek();
    if (app) await app.tearDown(reason);
    this.end();
  }

  private readonly fail = (error: unknown) => {
    if (this.ended.peek()) return;
    this.end();
    if (!this.closing) this.events.onFailure(causeOf(error));
  };

  private end() {
    this.ended.value = true;
    this.app.peek()?.remove();
    this.app.value = undefined;
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }

  private async start() {
    const { container, events, trace } = this;
    const { id, isNew } = this.backend;
    const backend = await this.backend.open(trace);
    if (!backend) return;
    const { view } = backend;
    const record = new ViewRecord(backend, trace);
    if (this.ended.peek()) {
      backend.frame?.remove();
      return record.close();
    }
    this.view.value = view;

    const onPageHide = ({ persisted }: PageTransitionEvent) => {
      record.close(true);
      if (persisted) this.fail(t("The app was closed when you left this page."));
    };
    addEventListener("pagehide", onPageHide);
    this.cleanups.push(
      () => removeEventListener("pagehide", onPageHide),
      () => record.close(),
      backend.attach(this),
    );

    const display = new Display(container, id, view, events.display, this.modes, events.isBoxed);
    if (view.displayModes) display.offer(view.displayModes);
    const hosting = {
      backend,
      view,
      display,
      trace,
      rate: new Rate(view.limits),
      relay: new Relay(backend.requests),
      onCloseRequest: () => this.closing || events.onCloseRequest(),
      onError: this.fail,
    };
    const app = new RunningApp(hosting, record);
    this.app.value = app;
    await app.start(container);
    if (this.ended.peek() || this.closing) return;
    events.onReady();
    if (isNew && view.preferredDisplayMode) display.request(view.preferredDisplayMode);
  }
}
