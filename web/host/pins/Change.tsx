import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { PinChange } from "../api/admin.ts";
import { Badge, Notice } from "../ui/parts.tsx";
import { dateTime } from "../ui/wording.ts";
import { t } from "./text.ts";
import "./pins.css";

const linesAtOnce = 400;
const lineKinds = { "+": "added", "-": "removed", "@": "heading", " ": "same" };

/** A model reads invisible characters, and some turn the text around. The reviewer sees each. */
const visible = (text: string) =>
  text.replace(
    /\p{Default_Ignorable_Code_Point}/gu,
    (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase()}›`,
  );

/** What has changed about a tool or its app: first what widens its reach, then the diff. */
export function Change({ change, action }: { change: PinChange; action?: ComponentChildren }) {
  const { server, tool, kind, isNew, seenAt, alerts, lines } = change;
  const [shown, setShown] = useState(linesAtOnce);
  const what =
    kind === "template"
      ? isNew
        ? t("New app")
        : t("App changed")
      : isNew
        ? t("New tool")
        : t("Definition changed");
  return (
    <section class="pin-change" aria-label={`${tool}: ${what}`}>
      <header class="section-head">
        <div class="spacer">
          <h3>
            <code>{tool}</code> <Badge label={[what, alerts.length > 0 ? "danger" : "warning"]} />
          </h3>
          <p class="muted">
            {server} · {t("Seen on {time}", { time: dateTime(seenAt) })}
          </p>
        </div>
        {action}
      </header>
      {alerts.length > 0 && (
        <Notice tone="danger" title={t("It asks for more than before.")}>
          <ul>
            {alerts.map((alert) => (
              <li key={alert}>{alert}</li>
            ))}
          </ul>
        </Notice>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <pre class="code pin-diff" tabIndex={0}>
        {lines.slice(0, shown).map(({ mark, text }, index) => (
          <span key={index} class={lineKinds[mark]}>
            <b>{mark === "@" ? " " : mark}</b>
            <span>{visible(text)}</span>
          </span>
        ))}
      </pre>
      {lines.length > shown && (
        <button type="button" class="button small" onClick={() => setShown(shown * 4)}>
          {t("Show more ({count} lines are hidden)", { count: lines.length - shown })}
        </button>
      )}
    </section>
  );
}
