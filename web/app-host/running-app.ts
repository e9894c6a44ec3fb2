import { computed, effect, signal } from "@preact/signals";
import { type Report, reserved } from "../kit/sandbox-messages.ts";
import { byteLength, floodFactor } from "./bridge/limits.ts";
import { savingMethods } from "./bridge/requests.ts";
import { Session } from "./bridge/session.ts";
import { checkTimeZone } from "./context.ts";
import type { Hosting } from "./hosting.ts";
import { offerLink } from "./offers/links.ts";
import { ProxyFrame } from "./proxy-frame.ts";
import { setupOf } from "./setup.ts";
import { t } from "./text.ts";
import type { ViewRecord } from "./view-record.ts";

const startSeconds = 10;
/** From then on, an error is likely to be why the app has not shaken hands. */
const lateMs = 1500;
const teardownMs = 1500;
/** For an app that is still waiting for a request of its own when the first time is up. */
const longTeardownMs = 5000;
const pingMs = 1000;
const stuckAfterPings = 5;
const inUseMs = 30_000;

/** An app in its frame: what it says is sorted here, and its start and end are watched. */
export class RunningApp {
  readonly busy = computed(() => this.inUse.value || this.unanswered.value.length > 0);
  readonly stuck = computed(() => this.missedPings.value >= stuckAfterPings);
  readonly startError = computed(() =>
    this.late.value && !this.opened.value ? this.hosting.trace.errors.value[0]?.text : undefined,
  );

  private readonly frame: ProxyFrame;
  private readonly own: Session;
  /** The session of the layer under an older app. */
  private readonly layer = signal<Session>();
  private readonly sessions = computed(() => [this.own, this.layer.value ?? []].flat());
  private readonly unanswered = computed(() =>
    this.sessions.value.flatMap(({ channel }) => channel.unanswered.value),
  );
  private readonly opened = computed(() =>
    this.sessions.value.some(({ channel }) => channel.opened.value),
  );
  private readonly late = signal(false);
  private readonly missedPings = signal(0);
  private readonly inUse = signal(false);
  private useTimer?: number;
  private readonly life = new AbortController();

  constructor(
    private readonly hosting: Hosting,
    private readonly record: ViewRecord,
  ) {
    this.own = new Session(hosting, (message) => this.frame.post(message));
    this.frame = hosting.backend.frame ?? new ProxyFrame(hosting.view);
  }

  get tools() {
    return this.own.tools;
  }

  /** Resolves when the app has shaken hands. Rejects with the step that is missing. */
  async start(container: HTMLElement) {
    const { hosting, frame } = this;
    const { backend } = hosting;
    this.own.connect().catch(hosting.onError);
    this.keep(hosting.display.follow(frame.element));
    frame.open(container, backend.frameTitle);

    const overdue = { origin: frame.origin, seconds: startSeconds };
    const [html] = await Promise.all([
      frame.preloaded ?? backend.template(),
      this.inTime(
        () => frame.isReady.value,
        () => t("The sandbox at {origin} did not answer within {seconds} seconds.", overdue),
      ),
    ]);
    this.noteProxyMessage("from-app", "proxy-ready", "");
    const setup = await setupOf(hosting, html);
    this.life.signal.throwIfAborted();
    if (setup.older) {
      this.layer.value = new Session(hosting, (message) =>
        frame.control({ kind: "layer", message }),
      );
      this.layer.value.connect().catch(hosting.onError);
    }
    this.keep(backend.theme.subscribe((theme) => frame.control({ kind: "theme", theme })));
    this.noteProxyMessage("to-app", "resource-ready", html);
    frame.load(
      { html, setup },
      {
        admit: () => this.admit(),
        onMessage: (data) => this.own.channel.receive(data),
        onReport: (report) => this.take(report),
      },
    );

    const pings = setInterval(() => this.ping(), pingMs);
    this.keep(() => clearInterval(pings));
    setTimeout(() => {
      this.late.value = true;
    }, lateMs);
    await this.inTime(
      () => this.opened.value,
      () => this.missingStep(),
    );
    frame.element.className = "";
  }

  /** Resolves when the app has answered and what it saved is stored, or when its time is up. */
  async tearDown(reason?: string) {
    const sessions = this.sessions.peek().filter(({ channel }) => channel.opened.peek());
    if (!sessions.length) return;
    this.frame.element.className = "closing";
    const timeUp = new AbortController();
    const timers = [
      setTimeout(() => this.unanswered.peek().length || timeUp.abort(), teardownMs),
      setTimeout(() => timeUp.abort(), longTeardownMs),
    ];
    const signal = AbortSignal.any([timeUp.signal, this.life.signal]);
    await Promise.all(sessions.map((session) => session.tearDown(reason, signal)));
    await until(() => !this.unanswered.value.some((name) => savingMethods.includes(name)), signal);
    await Promise.race([this.record.saved, until(() => false, AbortSignal.timeout(teardownMs))]);
    for (const timer of timers) clearTimeout(timer);
  }

  remove() {
    this.life.abort();
    clearTimeout(this.useTimer);
    for (const session of this.sessions.peek()) session.close();
    this.frame.remove();
  }

  private keep(stop: () => void) {
    this.life.signal.addEventListener("abort", stop);
  }

  private async inTime(done: () => boolean, cause: () => string) {
    const signal = AbortSignal.any([this.life.signal, AbortSignal.timeout(startSeconds * 1000)]);
    if (!(await until(done, signal))) throw new Error(cause());
  }

  private missingStep(): string {
    const { handshake, refusal } = this.own.channel;
    if (refusal) return t("The app's ui/initialize was refused: {cause}", { cause: refusal });
    const step = handshake.peek() === "none" ? "ui/initialize" : "ui/notifications/initialized";
    const missing = t("The app did not send {step} within {seconds} seconds.", {
      step,
      seconds: startSeconds,
    });
    const [error] = this.hosting.trace.errors.peek();
    if (this.stuck.peek()) return `${missing} ${t("Its script is busy, or caught in a loop.")}`;
    return error ? `${missing} ${t("Its first error: {text}", { text: error.text })}` : missing;
  }

  private noteProxyMessage(direction: "from-app" | "to-app", name: string, payload: string) {
    const method = reserved + name;
    const size = byteLength(payload);
    this.hosting.trace.add({ direction, method, outcome: "sent", size, json: "" });
  }

  private admit(): boolean {
    const admitted = this.hosting.rate.flood.take(performance.now());
    if (!admitted) this.endFlood();
    return admitted;
  }

  private endFlood() {
    const { view, onError } = this.hosting;
    const count = view.limits.messagesPerSecond * floodFactor;
    onError(
      t("The app sent a flood of over {count} messages a second, so it was closed.", { count }),
    );
  }

  /** The prelude answers, so this works for an app that does not know `ping`. */
  private ping() {
    if (document.hidden) return;
    checkTimeZone();
    this.missedPings.value++;
    this.frame.control({ kind: "ping" });
  }

  private take(report: Report) {
    const { hosting } = this;
    const { trace, display } = hosting;
    switch (report.kind) {
      case "layer":
        return this.layer.peek()?.channel.receive(report.message);
      case "blocked":
        return trace.block(report);
      case "console":
        return trace.log(report.level, report.text);
      case "storage":
        return this.record.changeStorage(report.change);
      case "height":
        return display.reportHeight(report.pixels, "measure");
      case "link":
        if (hosting.rate.ordinary.take(performance.now())) {
          offerLink(hosting, report.url, this.life.signal);
        }
        return;
      case "key":
        return this.pressKey(report.key);
      case "activity":
        return this.noteUse();
      case "left":
        return hosting.onError(t("The app left its page, so it was closed."));
      case "flood":
        return this.endFlood();
      case "pong":
        this.missedPings.value = 0;
    }
  }

  private pressKey(key: "escape" | "launcher") {
    const { mode } = this.hosting.display;
    if (document.activeElement !== this.frame.element) return;
    if (key === "launcher")
      dispatchEvent(new KeyboardEvent("keydown", { key: "k", ctrlKey: true }));
    else if (mode.peek() === "fullscreen") mode.value = "inline";
  }

  private noteUse() {
    this.hosting.display.noteUse();
    this.inUse.value = true;
    clearTimeout(this.useTimer);
    this.useTimer = setTimeout(() => {
      this.inUse.value = false;
    }, inUseMs);
  }
}

/** Resolves with true once `done`, which reads signals, holds. With false if `signal` is first. */
function until(done: () => boolean, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (outcome: boolean) => {
      resolve(outcome);
      queueMicrotask(() => stop());
    };
    const stop = effect(() => void (done() && finish(true)));
    if (signal.aborted) finish(false);
    signal.addEventListener("abort", () => finish(false));
  });
}
