import { RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client.ts";
import type { Grant, ServerHealth } from "../api/types.ts";
import { catalog, isBroken } from "../state/catalog.ts";
import { toolLink } from "../state/route.ts";
import { useAction, useLoaded } from "../ui/async.ts";
import { Facts, Failure, Notice } from "../ui/parts.tsx";
import { counted, dateTime, type Label, originLabels, titleOf } from "../ui/wording.ts";
import { AddServers } from "./AddServers.tsx";
import { Page, Table } from "./Page.tsx";

export function ServersPage() {
  return (
    <Page title="Servers" lead="The MCP servers that Vitrine is connected to, and their health.">
      {catalog.value?.servers.map((server) => (
        <Server key={server.name} server={server} />
      ))}
      <Grants />
      <section>
        <h2>Add servers</h2>
        <AddServers />
      </section>
    </Page>
  );
}

const stateLabels: Record<ServerHealth["state"], Label> = {
  starting: ["Starting", "info"],
  ready: ["Ready", "success"],
  failed: ["Failed", "danger"],
  disabled: ["Disabled", "plain"],
};

function Server({ server }: { server: ServerHealth }) {
  const { error, run } = useAction();
  const [state, tone] = stateLabels[server.state];
  const tools = catalog.value?.tools.filter((tool) => tool.server === server.name) ?? [];
  const failed = server.state === "failed";
  return (
    <article class="panel server" aria-label={server.name}>
      <header>
        <h2 class="clipped">{server.name}</h2>
        <span class={`status spacer ${tone}`}>{state}</span>
        {failed && (
          <button
            type="button"
            class="button small"
            onClick={() => run(() => api.retryServer(server.name))}
          >
            <RotateCw size={14} />
            Retry now
          </button>
        )}
      </header>
      <Failure error={error} />
      {isBroken(server) && <Notice tone={tone} title={server.cause} />}
      <Facts
        facts={{
          [server.transport === "stdio" ? "Program" : "Address"]: server.target,
          Transport: server.transport === "stdio" ? "stdio" : "Streamable HTTP",
          Product: server.product,
          Protocol: server.protocolVersion,
          Tools: server.state === "ready" && server.toolCount.toLocaleString(),
          "Next try": server.retryAt && new Date(server.retryAt).toLocaleTimeString(),
        }}
      />
      {server.warnings.length > 0 && (
        <Notice tone="warning" title={counted(server.warnings.length, "warning")}>
          {server.warnings.map((warning, index) => (
            <p key={index}>{warning}</p>
          ))}
        </Notice>
      )}
      {tools.length > 0 && (
        <details>
          <summary>Show tools</summary>
          <div class="server-tool-links">
            {tools.map((tool) => (
              <a key={tool.name} class="badge" href={toolLink(tool)} title={tool.name}>
                {titleOf(tool)}
              </a>
            ))}
          </div>
        </details>
      )}
      {server.stderr.length > 0 && (
        <details open={failed}>
          <summary>Recent output on stderr</summary>
          <pre class="code">{server.stderr.join("\n")}</pre>
        </details>
      )}
    </article>
  );
}

const lifetimes: Record<Grant["scope"], string> = {
  view: "While one app is open",
  conversation: "In one conversation",
  always: "Always",
};

function Grants() {
  const [revoked, setRevoked] = useState("");
  const { value, error } = useLoaded(api.grants, revoked);
  const action = useAction();
  const revoke = (id: string) => action.run(() => api.revoke(id).then(() => setRevoked(id)));
  return (
    <section aria-label="Your grants">
      <h2>Your grants</h2>
      <p class="muted">
        {value?.grants.length === 0
          ? "None. When you allow a tool for more than one call, it is listed here."
          : "These tools run without asking you."}
      </p>
      <Failure error={error || action.error} />
      {value && value.grants.length > 0 && (
        <Table columns={["Tool", "Server", "Caller", "Allowed", "Since", "Action"]}>
          {value.grants.map((grant) => (
            <tr key={grant.id}>
              <td>
                <code>{grant.tool}</code>
              </td>
              <td>{grant.server}</td>
              <td>{originLabels[grant.origin]}</td>
              <td>{lifetimes[grant.scope]}</td>
              <td class="muted">{dateTime(grant.createdAt)}</td>
              <td>
                <button type="button" class="button small" onClick={() => revoke(grant.id)}>
                  Revoke
                </button>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}
