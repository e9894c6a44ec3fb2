import { Braces, ChevronDown, ChevronUp, SquarePen } from "lucide-preact";
import { useState } from "preact/hooks";
import { isObject, isScalar, type Json, stringifyJson, tryParseJson } from "../../kit/json.ts";
import { humanize } from "../../kit/labels.ts";
import { api } from "../api/client.ts";
import type { Call } from "../api/types.ts";
import { AppFrame } from "../frame/AppFrame.tsx";
import { findTool } from "../state/catalog.ts";
import { isOpen, type OpenConversation } from "../state/conversation.ts";
import { pickTool } from "../state/drafts.ts";
import { useAction } from "../ui/async.ts";
import { Failure, IconButton, Notice, Spinner } from "../ui/parts.tsx";
import { counted, dateTime, duration, outcomeOf, stateLabels, titleOf } from "../ui/wording.ts";
import { CardHeader } from "./CardHeader.tsx";
import { PlainResult, RawJson } from "./Results.tsx";

export function CallCard({ conversation, call }: { conversation: OpenConversation; call: Call }) {
  const [raw, setRaw] = useState(false);
  const { error, run } = useAction();
  const collapsed = conversation.collapsed.value.has(call.id);
  const replaced = call.state === "replaced";
  const tool = findTool(call.server, call.tool);
  const parsed = tryParseJson(call.argumentsJson);
  const args = isObject(parsed) ? parsed : undefined;
  const [state, tone] = stateLabels[call.state];
  const brief = Array.from(args ?? [], ([name, value]) => (
    <span key={name}>
      {humanize(name)} <b>{inBrief(value)}</b>
    </span>
  ));
  return (
    <article class="card" aria-label={titleOf(call)} hidden={replaced}>
      <CardHeader about={call} detail={brief}>
        <span class={`status ${tone}`} role="status">
          {state}
        </span>
        {call.durationMs !== null && (
          <span class="card-time" title={`Started ${dateTime(call.createdAt)}`}>
            {duration(call.durationMs)}
          </span>
        )}
        {isOpen(call) && (
          <button type="button" class="button small" onClick={() => run(() => api.cancel(call.id))}>
            Cancel
          </button>
        )}
        {tool && (
          <IconButton
            icon={SquarePen}
            label="Edit and repeat"
            onClick={() => pickTool(tool, args)}
          />
        )}
        <IconButton
          icon={Braces}
          label="Raw JSON"
          aria-pressed={raw}
          onClick={() => setRaw(!raw)}
        />
        <IconButton
          icon={collapsed ? ChevronDown : ChevronUp}
          label={collapsed ? "Expand" : "Collapse"}
          title={collapsed ? "Expand. The screen loads afresh." : "Collapse, and close the screen"}
          aria-expanded={!collapsed}
          onClick={() => conversation.setCollapsed(call.id, !collapsed)}
        />
      </CardHeader>
      {raw && <RawJson call={call} />}
      {!collapsed && (
        <div class="card-section">
          {isOpen(call) && <Failure error={error} />}
          <Outcome call={call} />
        </div>
      )}
      <AppFrame
        conversation={conversation}
        call={call}
        wanted={!collapsed && !replaced && (call.hasApp || call.state === "done")}
      />
    </article>
  );
}

const briefLength = 60;

function inBrief(value: Json): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return counted(value.length, "item");
  if (!isScalar(value)) return counted(value.size, "field");
  const text = typeof value === "string" && value ? value : stringifyJson(value);
  return text.length > briefLength ? `${text.slice(0, briefLength)}…` : text;
}

/** All that the host says itself about how a call is going, or how it went wrong. */
function Outcome({ call }: { call: Call }) {
  if (call.state === "error") return <PlainResult call={call} />;
  if (call.state === "running")
    return call.hasApp && !call.progress ? null : <Progress {...call} />;
  const outcome = outcomeOf(call);
  return outcome ? (
    <Notice tone={stateLabels[call.state][1]} title={outcome}>
      {call.message && call.state !== "denied" && <p>{call.message}</p>}
    </Notice>
  ) : null;
}

function Progress({ progress, server }: Call) {
  return (
    <div class="card-progress">
      <Spinner />
      <span class="spacer clipped">{progress?.message ?? `Waiting for ${server}…`}</span>
      {progress &&
        (progress.total ? `${progress.progress} of ${progress.total}` : progress.progress)}
      {progress?.total ? <progress value={progress.progress} max={progress.total} /> : null}
    </div>
  );
}
