import { ArrowLeft, ChevronRight, CircleAlert, CircleCheck, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isScalar } from "../../kit/json.ts";
import { valueAt } from "../../kit/result/path.ts";
import { readResult, type ToolResult } from "../../kit/result/read.ts";
import type { ScreenProps } from "../views/Screen.tsx";
import { ResultPage } from "./ResultPage.tsx";
import { StepPage } from "./StepPage.tsx";
import { t } from "./text.ts";
import { isForm, type Step, Trail } from "./trail.ts";
import "./business.css";

/** A list or record, with the records and forms that its hints link to laid over it. */
export function BusinessApp({ host, reading }: ScreenProps) {
  const trail = useMemo(() => new Trail(host), [host]);
  const call = host.call.value;
  if (call.is !== "done") return null;
  const steps = trail.steps.value;
  const top = steps.at(-1);
  const home = reading.descriptor?.tool?.title ?? t("Result");
  return (
    <>
      <MessageBar trail={trail} />
      <div class={top ? "business opened" : "business"}>
        {/* On a wide screen the list stays in view, and a click there must not lose a form. */}
        <div class="business-home" inert={steps.some(isForm)}>
          <ResultPage trail={trail} depth={0} result={call.result} reading={reading} />
        </div>
        {steps.map((step, index) => (
          <Layer key={step.id} trail={trail} home={home} path={steps.slice(0, index)} step={step}>
            <StepPage trail={trail} depth={index + 1} step={step} />
          </Layer>
        ))}
      </div>
    </>
  );
}

interface LayerProps {
  trail: Trail;
  home: string;
  /** The steps below this one. */
  path: Step[];
  step: Step;
  children: ComponentChildren;
}

/** Takes the focus when it opens, and gives it back when it closes. */
function Layer({ trail, home, path, step, children }: LayerProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const below = heading.current?.closest("section")?.previousElementSibling;
    const { opener } = step;
    heading.current?.focus({ preventScroll: true });
    return () =>
      // The page below can take the focus only once it is uncovered.
      queueMicrotask(() => {
        if (document.activeElement !== document.body) return;
        const stays = opener instanceof HTMLElement && below?.contains(opener);
        const target = stays
          ? opener
          : below?.querySelector<HTMLElement>("h2[tabindex], [tabindex='0']");
        target?.focus({ preventScroll: true });
      });
  }, []);
  const back = () => trail.back(path.length);
  const onKeyDown = (event: KeyboardEvent) => {
    const isTyping = (event.target as Element).matches("input, textarea, select");
    if (event.key === "Escape" && !event.defaultPrevented && !isTyping && !isForm(step)) back();
  };
  return (
    <section class="business-layer" aria-label={step.title} onKeyDown={onKeyDown}>
      <nav class="business-trail" aria-label={t("Breadcrumb")}>
        <button
          type="button"
          class="button ghost small icon"
          aria-label={t("Back")}
          title={t("Back")}
          onClick={back}
        >
          <ArrowLeft size={16} aria-hidden="true" />
        </button>
        {[home, ...path.map(({ title }) => title)].map((title, depth) => (
          <span key={depth}>
            <button type="button" onClick={() => trail.back(depth)}>
              {title}
            </button>
            <ChevronRight size={14} aria-hidden="true" />
          </span>
        ))}
        <h2 ref={heading} tabIndex={-1}>
          {step.title}
        </h2>
      </nav>
      {children}
    </section>
  );
}

/** The number or name of what a write made or changed. */
function subjectOf(result: ToolResult | undefined) {
  const data = result && readResult(result).data;
  const name = ["number", "code", "key", "name", "title", "id"]
    .map((key) => valueAt(data, key) ?? null)
    .find((value) => value !== null && isScalar(value));
  return name && String(name).length <= 60 ? String(name) : undefined;
}

function MessageBar({ trail }: { trail: Trail }) {
  const message = trail.message.value;
  const done = message?.done;
  const subject = useMemo(() => subjectOf(done?.result), [done]);
  const Icon = done ? CircleCheck : CircleAlert;
  return (
    <div class="business-message" aria-live="polite">
      {message && (
        <p class={done ? "success" : "danger"}>
          <Icon size={16} aria-hidden="true" />
          <span>{message.text}</span>
          {done && (
            <button type="button" class="button small" onClick={() => trail.showResult(done)}>
              {subject ? t("Show {subject}", { subject }) : t("Show the result")}
            </button>
          )}
          <button
            type="button"
            class="button ghost small icon"
            aria-label={t("Dismiss")}
            onClick={() => {
              trail.message.value = undefined;
            }}
          >
            <X size={14} aria-hidden="true" />
          </button>
        </p>
      )}
    </div>
  );
}
