import { ShieldAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { ArgumentsReview, useReview } from "../../kit/approve/ArgumentsReview.tsx";
import { t as approvalText, cautionFor } from "../../kit/approve/text.ts";
import { Lookup } from "../../kit/form/lookup.ts";
import { stringifyJson } from "../../kit/json.ts";
import { api } from "../api/client.ts";
import { ApiError } from "../api/http.ts";
import type { Call, GrantScope } from "../api/types.ts";
import { placeFacts } from "../place/PlaceBar.tsx";
import type { OpenConversation } from "../state/conversation.ts";
import { me } from "../state/me.ts";
import { useAction, useLoaded } from "../ui/async.ts";
import { Dialog, useArmed } from "../ui/Dialog.tsx";
import { Arguments, Badge, Facts, Failure, Notice } from "../ui/parts.tsx";
import { submitForm } from "../ui/submit.ts";
import { effectLabels, originLabels, scopeLabels, titleOf } from "../ui/wording.ts";
import type { ApprovalQueue, Request } from "./queue.ts";
import { t } from "./text.ts";
import { useLookUp } from "./useLookUp.ts";
import "./approval.css";

interface Props {
  conversation: OpenConversation;
  queue: ApprovalQueue;
  request: Request;
}

export function ApprovalSheet({ conversation, queue, request }: Props) {
  const { call } = request;
  const calls = queue.calls.value;
  const details = useLoaded(() => api.approval(call.id), call.id);
  const [grant, setGrant] = useState<GrantScope>();
  const { busy, error, run } = useAction();
  const armed = useArmed();
  const lookUp = useLookUp(call.server, async () => conversation.id);
  const review = useReview(call.argumentsJson, details.value?.inputSchemaJson);
  const { original, kept, form, isEmptied } = review;
  const destructive = call.effect === "destructive";

  const approve = async (json?: string) => {
    // Of identical calls, the newest is the one that its app will wait for longest.
    const target = calls.at(-1);
    if (!target) return;
    const argumentsJson = json === stringifyJson(original ?? null) ? undefined : json;
    conversation.merge(await api.approve(target.id, { argumentsJson, grant }));
    queue.finish(request, grant ? calls : [target]);
  };
  const deny = async () => {
    await Promise.all(calls.map(denyIfPending));
    queue.finish(request, calls);
  };
  const closeApp = async () => {
    await deny();
    conversation.setCollapsed(call.cardId ?? "", true);
  };

  return (
    <Dialog
      label={t("Approval: {title}", { title: titleOf(call) })}
      class="sheet approval"
      onEscape={() => form || run(deny)}
    >
      <header>
        <span class={`tile ${destructive ? "danger" : "warning"}`}>
          <ShieldAlert size={18} />
        </span>
        <div>
          <h2>
            {titleOf(call)} <Badge label={effectLabels[call.effect]} />
          </h2>
          <p>{cautionFor(call.effect)}</p>
        </div>
      </header>
      <form
        class="sheet-body"
        onSubmit={(event) => event.preventDefault() /* Enter in a field is not consent. */}
      >
        <Facts
          facts={{
            ...placeFacts(),
            [t("Server")]: call.server,
            [t("Tool")]: <code>{call.tool}</code>,
            [t("Asked by")]: askerOf(call, conversation.calls.value.get(call.cardId ?? "")),
          }}
        />
        {details.value?.description && <p class="approval-about">{details.value.description}</p>}
        {call.origin === "outside" && (
          <Notice
            tone="info"
            title={t("This came from another chat program, through the gateway.")}
          >
            {t("Vitrine cannot tell who asked for it there. Approve it only if you expected it.")}
          </Notice>
        )}
        <Lookup.Provider value={lookUp}>
          <ArgumentsReview review={review}>
            <Arguments json={call.argumentsJson} />
          </ArgumentsReview>
        </Lookup.Provider>
        <GrantChoice scopes={details.value?.scopes ?? []} value={grant} onChange={setGrant} />
        <Failure error={error || details.error} />
      </form>
      <footer>
        {call.cardId && (
          <button type="button" class="button ghost" onClick={() => run(closeApp)}>
            {t("Close app")}
          </button>
        )}
        <p class="spacer approval-status" role="status">
          {isEmptied
            ? approvalText("Tick at least one row")
            : statusOf(calls.length, queue.behind.value)}
        </p>
        <button type="button" class="button" onClick={() => run(deny)}>
          {approvalText("Deny")}
        </button>
        <button
          type="button"
          class={destructive ? "button danger" : "button primary"}
          disabled={!armed || busy || calls.length === 0 || isEmptied}
          onClick={({ currentTarget }) => {
            if (!currentTarget.closest("dialog")?.querySelector("form")?.reportValidity()) return;
            run(() => (form ? submitForm(form, approve) : approve(kept && stringifyJson(kept))));
          }}
        >
          {approvalText("Approve")}
        </button>
      </footer>
    </Dialog>
  );
}

async function denyIfPending({ id }: Call) {
  await api.deny(id).catch((error) => {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
  });
}

function askerOf({ origin }: Call, card?: Call): string {
  if (origin === "person") return t("You");
  return card ? t("The app in “{title}”", { title: titleOf(card) }) : originLabels[origin];
}

function statusOf(same: number, behind: number): string {
  const parts = [
    same === 0 && t("The app has stopped waiting"),
    same > 1 && t("Asked {count} times", { count: same }),
    behind > 0 &&
      t("{count} other request waiting|{count} other requests waiting", { count: behind }),
  ];
  return parts.filter(Boolean).join(" · ");
}

interface GrantProps {
  scopes: GrantScope[];
  value?: GrantScope;
  onChange: (scope?: GrantScope) => void;
}

function GrantChoice({ scopes, value, onChange }: GrantProps) {
  if (scopes.length === 0) return null;
  const lasting = me.value?.isAlone
    ? t("Later calls run with any arguments, without asking. Revoke this under Servers.")
    : t("Later calls run with any arguments, without asking. Revoke this under Account.");
  return (
    <fieldset class="approval-grant">
      <legend>{t("Allow this tool")}</legend>
      {[undefined, ...scopes].map((scope) => (
        <label key={scope}>
          <input
            type="radio"
            name="grant"
            checked={scope === value}
            onChange={() => onChange(scope)}
          />
          {scope ? scopeLabels[scope] : t("Just this once")}
        </label>
      ))}
      <p class="muted">{value ? lasting : t("Covers exactly the arguments above.")}</p>
    </fieldset>
  );
}
