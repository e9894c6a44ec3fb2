import { Pencil, ShieldAlert, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Fields } from "../../kit/form/Fields.tsx";
import { FormState } from "../../kit/form/state.ts";
import { stringifyJson, tryParseJson } from "../../kit/json.ts";
import { api } from "../api/client.ts";
import { ApiError } from "../api/http.ts";
import type { Call, GrantScope } from "../api/types.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { useAction, useLoaded } from "../ui/async.ts";
import { Dialog, useArmed } from "../ui/Dialog.tsx";
import { Arguments, Badge, Facts, Failure } from "../ui/parts.tsx";
import { submitForm } from "../ui/submit.ts";
import { counted, effectLabels, originLabels, scopeLabels, titleOf } from "../ui/wording.ts";
import type { ApprovalQueue, Request } from "./queue.ts";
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
  const [form, setForm] = useState<FormState>();
  const [grant, setGrant] = useState<GrantScope>();
  const { busy, error, run } = useAction();
  const armed = useArmed();
  const original = tryParseJson(call.argumentsJson);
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
  const toggleEdit = () => {
    const schema = details.value?.inputSchemaJson;
    setForm(form || !schema ? undefined : new FormState(schema, () => original));
  };

  return (
    <Dialog label={`Approval: ${titleOf(call)}`} class="sheet" onEscape={() => form || run(deny)}>
      <header>
        <span class={`tile ${destructive ? "danger" : "warning"}`}>
          <ShieldAlert size={18} />
        </span>
        <div>
          <h2>
            {titleOf(call)} <Badge label={effectLabels[call.effect]} />
          </h2>
          <p>
            {destructive ? "This may delete or overwrite data." : "This may change data."} Nothing
            has been sent yet.
          </p>
        </div>
      </header>
      <form
        class="sheet-body"
        onSubmit={(event) => event.preventDefault() /* Enter in a field is not consent. */}
      >
        <Facts
          facts={{
            Server: call.server,
            Tool: <code>{call.tool}</code>,
            "Asked by": askerOf(call, conversation.calls.value.get(call.cardId ?? "")),
          }}
        />
        {details.value?.description && <p class="approval-about">{details.value.description}</p>}
        <section class="approval-arguments" aria-label="Arguments">
          <header>
            <h3>Arguments</h3>
            <button
              type="button"
              class="button ghost small"
              disabled={!details.value || original === undefined}
              onClick={toggleEdit}
            >
              {form ? <Undo2 size={14} /> : <Pencil size={14} />}
              {form ? "Undo changes" : "Edit"}
            </button>
          </header>
          {form ? <Fields form={form} /> : <Arguments json={call.argumentsJson} />}
        </section>
        <GrantChoice scopes={details.value?.scopes ?? []} value={grant} onChange={setGrant} />
        <Failure error={error || details.error} />
      </form>
      <footer>
        {call.cardId && (
          <button type="button" class="button ghost" onClick={() => run(closeApp)}>
            Close app
          </button>
        )}
        <p class="spacer approval-status" role="status">
          {statusOf(calls.length, queue.behind.value)}
        </p>
        <button type="button" class="button" onClick={() => run(deny)}>
          Deny
        </button>
        <button
          type="button"
          class={destructive ? "button danger" : "button primary"}
          disabled={!armed || busy || calls.length === 0}
          onClick={({ currentTarget }) => {
            if (!currentTarget.closest("dialog")?.querySelector("form")?.reportValidity()) return;
            run(() => (form ? submitForm(form, approve) : approve()));
          }}
        >
          Approve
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
  if (origin === "person") return "You";
  return card ? `The app in “${titleOf(card)}”` : originLabels[origin];
}

function statusOf(same: number, behind: number): string {
  const parts = [
    same === 0 && "The app has stopped waiting",
    same > 1 && `Asked ${same} times`,
    behind > 0 && `${counted(behind, "other request")} waiting`,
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
  return (
    <fieldset class="approval-grant">
      <legend>Allow this tool</legend>
      {[undefined, ...scopes].map((scope) => (
        <label key={scope}>
          <input
            type="radio"
            name="grant"
            checked={scope === value}
            onChange={() => onChange(scope)}
          />
          {scope ? scopeLabels[scope] : "Just this once"}
        </label>
      ))}
      <p class="muted">
        {value
          ? "Later calls run with any arguments, without asking. Revoke this under Servers."
          : "Covers exactly the arguments above."}
      </p>
    </fieldset>
  );
}
