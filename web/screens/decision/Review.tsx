import { Ban, Check, CircleCheck, Clock } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { ContentView } from "../../kit/content/ContentView.tsx";
import { RecordView } from "../../kit/record/RecordView.tsx";
import { readResult, type ToolResult } from "../../kit/result/read.ts";
import { useHost } from "../app/host.ts";
import { expectFocusBack } from "../form/focus.ts";
import { EmptyState } from "../views/EmptyState.tsx";
import { Maximise } from "../views/Maximise.tsx";
import { type Choice, Draft } from "./draft.ts";
import { Failed, OpenUntil, OutcomeBar, useExpiry } from "./parts.tsx";
import { argumentsOf, isVoid, type Proposal, tickedRows } from "./proposal.ts";
import { Subject } from "./Subjects.tsx";
import { t } from "./text.ts";

interface Props {
  proposal: Proposal;
  result: ToolResult;
  /** Whether this is the proposal that the card came with. */
  isFirst: boolean;
  proposeAgain?: () => Promise<void>;
  onCommitted?: () => void;
}

/** The proposal, with the buttons that decide it or else what became of it. */
export function Review(props: Props) {
  const { proposal, result, isFirst } = props;
  const host = useHost();
  const draft = useMemo(() => new Draft(host, proposal.decision.tool, result, isFirst), [result]);
  const state = draft.state.value;
  const busy = draft.busy.value;
  const choice = draft.choice.value;
  useExpiry(busy ? undefined : draft.expiresAt, draft);

  const isEmpty = isVoid(proposal, {});
  return (
    <>
      {state !== "open" && !isEmpty && <Outcome {...props} draft={draft} />}
      <div class="page decision" inert={busy}>
        {proposal.facts.size > 0 && <RecordView value={proposal.facts} field={proposal.field} />}
        {isEmpty && <EmptyState icon={Check}>{t("Nothing needs to change.")}</EmptyState>}
        {!isEmpty && choice && (
          <Subject
            proposal={proposal}
            choice={choice}
            onChoose={state === "open" ? (next) => draft.choose(next) : undefined}
          />
        )}
        {draft.edited.value !== undefined && <RecordView value={draft.edited.value} />}
        {draft.answer.value && <Answer result={draft.answer.value} />}
      </div>
      <Failed error={draft.failure.value} />
      {state === "open" && !isEmpty && choice && (
        <Buttons {...props} draft={draft} choice={choice} />
      )}
    </>
  );
}

function Buttons({
  proposal,
  draft,
  choice,
  onCommitted,
}: Props & { draft: Draft; choice: Choice }) {
  const host = useHost();
  const { decision } = proposal;
  const busy = draft.busy.value;
  const { callTools } = host.can.value;
  const cannotCommit = busy || !callTools || isVoid(proposal, choice);
  const commit = async () => {
    if (cannotCommit) return;
    expectFocusBack();
    if (!(await draft.commit(argumentsOf(proposal, choice)))) return;
    host.setModelContext(
      `The user accepted the proposal, and ${decision.tool} ran${altered(proposal, draft.choice.peek())}.`,
    );
    onCommitted?.();
  };
  const reject = async () => {
    if (await draft.reject())
      host.setModelContext("The user rejected the proposal. Nothing changed.");
  };

  const note = () => {
    if (!callTools) return t("This host does not let a screen make changes.");
    if (busy) return t("Waiting for the answer…");
    if (decision.kind !== "confirm") return t("Nothing changes until you approve.");
    const count = tickedRows(proposal, choice).length;
    return t("{count} row is about to change.|{count} rows are about to change.", { count });
  };
  return (
    <footer class="decision-buttons">
      <p>
        {note()}
        <OpenUntil time={draft.expiresAt} />
      </p>
      <Maximise />
      <button type="button" class="button" aria-disabled={busy} onClick={reject}>
        {t(decision.kind === "chart" ? "Reject" : "Discard")}
      </button>
      <button type="button" class="button primary" aria-disabled={cannotCommit} onClick={commit}>
        {decision.title ?? t(decision.kind === "chart" ? "Approve" : "Apply")}
      </button>
    </footer>
  );
}

/** How what ran differs from the proposal, for the model. */
function altered(proposal: Proposal, choice?: Choice): string {
  if (!choice) return " with arguments that the user edited";
  const { unticked = [], text = proposal.after } = choice;
  if (unticked.length > 0)
    return ` without the rows at these zero-based indexes: ${unticked.join(", ")}`;
  return text === proposal.after ? "" : " with a text that the user changed";
}

function Outcome({ proposal, draft, proposeAgain }: Props & { draft: Draft }) {
  const state = draft.state.value;
  const choice = draft.choice.value;
  const [asking, setAsking] = useState(false);
  const again = async () => {
    setAsking(true);
    await proposeAgain?.().catch((error) => {
      draft.failure.value = error;
    });
    setAsking(false);
  };

  const words = () => {
    if (state === "rejected") return t("Rejected. Nothing was changed.");
    if (state === "expired") return t("This proposal has expired. Nothing was changed.");
    if (draft.edited.value !== undefined) return t("Applied as you edited it for approval.");
    // A call that was cut off uses up the draft too, so this claims no success.
    if (!choice) return t("This proposal has already been sent.");
    if (proposal.decision.kind === "chart") return t("Approved.");
    if (proposal.decision.kind === "diff") return t("Applied.");
    const sent = tickedRows(proposal, choice).length;
    return t("Applied to {sent} of {count} row.|Applied to {sent} of {count} rows.", {
      sent,
      count: proposal.rows.length,
    });
  };
  const [icon, tone] =
    state === "committed"
      ? [CircleCheck, choice || draft.answer.value ? "success" : ""]
      : state === "expired"
        ? [Clock, "warning"]
        : [Ban, ""];
  return (
    <OutcomeBar icon={icon} tone={tone} text={words()}>
      {proposeAgain && state !== "committed" && (
        <button type="button" class="button small" disabled={asking} onClick={again}>
          {t("Propose again")}
        </button>
      )}
    </OutcomeBar>
  );
}

function Answer({ result }: { result: ToolResult }) {
  const { data, blocks, descriptor } = useMemo(() => readResult(result), [result]);
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t("The tool's answer")}</summary>
      {open && <ContentView content={blocks} />}
      {open && data !== undefined && <RecordView value={data} field={descriptor?.output} />}
    </details>
  );
}
