// What the screens of a proposal and of a held-back call share.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { causeOf } from "../../kit/cause.ts";
import { AwaitsApproval } from "../app/gateway.ts";
import { useHost } from "../app/host.ts";
import { ApprovalLink } from "../views/ApprovalLink.tsx";
import { t } from "./text.ts";
import "./decision.css";

/** `time` is in milliseconds since 1970. */
export function useExpiry(time: number | undefined, draft: { expire(): void }) {
  useEffect(() => {
    if (time === undefined) return;
    const timer = setTimeout(() => draft.expire(), time - Date.now());
    return () => clearTimeout(timer);
  }, [time, draft]);
}

export function OpenUntil({ time }: { time?: number }) {
  const host = useHost();
  if (time === undefined) return null;
  const format = new Intl.DateTimeFormat(host.locale.value, {
    weekday: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZone: host.timeZone.value,
  });
  return <small>{t("Open until {time}", { time: format.format(time) })}</small>;
}

/** Why a draft is still open, if there is a reason. */
export function Failed({ error }: { error: unknown }) {
  if (error instanceof AwaitsApproval) return <ApprovalLink error={error} />;
  return error ? (
    <p class="decision-outcome danger" role="alert">
      {causeOf(error)}
    </p>
  ) : null;
}

interface OutcomeProps {
  icon: LucideIcon;
  tone?: string;
  text: string;
  children?: ComponentChildren;
}

/** What became of a draft. It takes the focus, since the button that had it is gone. */
export function OutcomeBar({ icon: Icon, tone = "", text, children }: OutcomeProps) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus()) line.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class={`decision-outcome ${tone}`} ref={line} tabIndex={-1}>
      <Icon size={16} aria-hidden="true" />
      <span role="status">{text}</span>
      {children}
    </div>
  );
}
