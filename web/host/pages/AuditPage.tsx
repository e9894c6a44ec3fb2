import { ChevronRight, RotateCw, ScrollText } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client.ts";
import type { AuditEntry, Decision, AuditPage as Entries } from "../api/types.ts";
import { conversationLink } from "../state/route.ts";
import { useAction } from "../ui/async.ts";
import { Arguments, Badge, Empty, Facts, Failure } from "../ui/parts.tsx";
import {
  dateTime,
  duration,
  effectLabels,
  type Label,
  originLabels,
  stateLabels,
  worded,
} from "../ui/wording.ts";
import { Page, Table } from "./Page.tsx";
import { t } from "./text.ts";

const columns = () => [
  t("Time"),
  t("Tool"),
  t("Server"),
  t("Caller"),
  t("Decision"),
  t("Outcome"),
  t("Took"),
];

const decisionLabels = worded<Decision, Label>(() => ({
  read: [t("Read only"), "plain"],
  host: [t("Host tool"), "plain"],
  outside: [t("Left to the host"), "info"],
  person: [t("Run by hand"), "plain"],
  granted: [t("Granted"), "info"],
  approved: [t("Approved"), "success"],
  edited: [t("Edited"), "info"],
  asked: [t("Asked"), "warning"],
  denied: [t("Denied"), "danger"],
  refused: [t("Refused"), "danger"],
}));

export function AuditPage() {
  const [log, setLog] = useState<Entries>();
  const { busy, error, run } = useAction();
  const refresh = () => run(async () => setLog(await api.audit()));
  const extend = ({ entries, next }: Entries) =>
    run(async () => {
      const older = await api.audit(next ?? undefined);
      setLog({ entries: [...entries, ...older.entries], next: older.next });
    });
  useEffect(() => void refresh(), []);
  return (
    <Page
      title={t("Audit")}
      lead={t("Every tool call: who made it, what was decided, and how it ended.")}
      action={
        <button type="button" class="button" disabled={busy} onClick={refresh}>
          <RotateCw size={14} />
          {t("Refresh")}
        </button>
      }
    >
      <Failure error={error} />
      {log?.entries.length === 0 && (
        <Empty icon={ScrollText} title={t("Nothing has run yet")}>
          <a href="/">{t("Pick a tool")}</a>
        </Empty>
      )}
      {log && log.entries.length > 0 && (
        <Table columns={columns()}>
          {log.entries.map((entry) => (
            <Row key={entry.id} entry={entry} />
          ))}
        </Table>
      )}
      {log?.next && (
        <button type="button" class="button audit-older" onClick={() => extend(log)}>
          {t("Show older entries")}
        </button>
      )}
    </Page>
  );
}

function Row({ entry }: { entry: AuditEntry }) {
  const [open, setOpen] = useState(false);
  const [outcome, tone] = stateLabels[entry.outcome];
  return (
    <>
      {/* The button's clicks, from the keyboard too, arrive here. */}
      <tr class="audit-row" onClick={() => setOpen(!open)}>
        <td>
          <button type="button" aria-expanded={open}>
            <ChevronRight size={14} />
            {dateTime(entry.time)}
          </button>
        </td>
        <td>
          <code class="clipped">{entry.tool}</code>
        </td>
        <td>
          <span class="clipped">{entry.server}</span>
        </td>
        <td>
          {originLabels[entry.origin]}
          {entry.verified === false && (
            <small class="audit-client clipped">
              {t("Unverified")}
              {entry.client && (
                <>
                  {" "}
                  · <bdi>{entry.client}</bdi>
                </>
              )}
            </small>
          )}
        </td>
        <td>
          <Badge label={decisionLabels[entry.decision]} />
        </td>
        <td>
          <span class={`status ${tone}`}>{outcome}</span>
        </td>
        <td class="muted">{entry.durationMs !== null && duration(entry.durationMs)}</td>
      </tr>
      {open && <Detail entry={entry} />}
    </>
  );
}

function outsideNote({ decision }: AuditEntry) {
  const unverified = t(
    "Vitrine cannot tell whether that host's model, an app or a person made this call.",
  );
  if (decision !== "outside") return unverified;
  return `${unverified} ${t("It trusted the host to have asked its user, and did not ask again.")}`;
}

function Detail({ entry }: { entry: AuditEntry }) {
  const { conversation, effect, templateHash } = entry;
  return (
    <tr class="audit-detail">
      <td colSpan={columns().length}>
        <div>
          {entry.detail && <p>{entry.detail}</p>}
          {entry.verified === false && <p>{outsideNote(entry)}</p>}
          <section class="panel" aria-label={t("Arguments")}>
            <Arguments json={entry.argumentsJson} />
          </section>
          <Facts
            facts={{
              [t("User")]: entry.user,
              [t("Calls itself")]: entry.client,
              [t("Effect")]: effect && effectLabels[effect][0],
              [t("Conversation")]: conversation && (
                <a href={conversationLink(conversation)}>{t("Open the conversation")}</a>
              ),
              [t("Call")]: <code>{entry.call}</code>,
            }}
          />
          <Facts
            facts={{
              [t("Template hash")]: templateHash && <code>{templateHash}</code>,
              [t("Record hash")]: <code>{entry.hash}</code>,
            }}
          />
        </div>
      </td>
    </tr>
  );
}
