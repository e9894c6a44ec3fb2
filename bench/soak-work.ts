// What the soak does to Vitrine. Each step checks its answer, so that a refusal cannot pass for work.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Vitrine } from "../tests/support/vitrine.ts";
import type { Call, Conversation } from "../web/host/api/types.ts";

/** Arguments of about 2 KB that differ in each round. */
const argumentsOf = (round: number) => ({
  rows: Array.from({ length: 50 }, (_, row) => ({
    id: `${round}-${row}`,
    amount: row * 1.5,
    open: true,
  })),
});

export async function until(what: string, holds: () => boolean | Promise<boolean>) {
  const deadline = Date.now() + 90_000;
  for (let pause = 20; !(await holds()); pause = Math.min(2 * pause, 500)) {
    assert(Date.now() < deadline, `Gave up waiting until ${what}.`);
    await sleep(pause);
  }
}

/** Opens an event stream, and returns the function that hangs up on it. */
async function listen(url: string, headers: Record<string, string>) {
  const hangUp = new AbortController();
  const response = await fetch(url, { headers, signal: hangUp.signal });
  assert.match(response.headers.get("Content-Type") ?? "", /^text\/event-stream/);
  return () => hangUp.abort();
}

/** An outside host opens a session, listens and calls. It ends the session, or just goes away. */
export async function useGateway(
  vitrine: Vitrine,
  server: string,
  round: number,
  endsSession: boolean,
) {
  const url = `${vitrine.origin}/mcp/${server}`;
  const headers: Record<string, string> = {
    Authorization: `Bearer ${vitrine.token}`,
    Accept: "application/json, text/event-stream",
    "Content-Type": "application/json",
  };
  const send = async (method: string, params: object, id?: number) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    const response = await fetch(url, { method: "POST", headers, body });
    const text = await response.text();
    assert(response.ok, `${method}: ${response.status} ${text}`);
    headers["Mcp-Session-Id"] ??= response.headers.get("Mcp-Session-Id") ?? "";
    return text;
  };
  const clientInfo = { name: "soak", version: "1" };
  await send("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo }, 0);
  await send("notifications/initialized", {});
  const hangUp = await listen(url, headers);
  assert.match(await send("tools/list", {}, 1), /"echo"/);
  for (const id of [2, 3, 4]) {
    const result = await send("tools/call", { name: "echo", arguments: argumentsOf(round) }, id);
    assert(result.includes(`${round}-49`), result);
  }
  hangUp();
  if (endsSession) assert((await fetch(url, { method: "DELETE", headers })).ok);
}

async function ended({ api }: Vitrine, { id }: Call) {
  const read = () => api.get<Call>(`/api/calls/${id}`);
  let state = "";
  await until("a call has ended", async () => {
    ({ state } = await read());
    return state !== "running";
  });
  return state;
}

/** A page listens, runs a tool, and shows it in a view that calls a tool itself. */
export async function usePage(vitrine: Vitrine, server: string, tool: string, round: number) {
  const { api } = vitrine;
  const hangUp = await listen(`${vitrine.origin}/api/events`, api.headers);
  const argumentsJson = JSON.stringify(argumentsOf(round));
  const { id } = await api.post<Conversation>("/api/conversations");
  const card = await api.post<Call>(`/api/conversations/${id}/calls`, {
    server,
    tool,
    argumentsJson,
  });
  assert.equal(await ended(vitrine, card), "done");

  const view = await api.post<{ id: string }>(`/api/calls/${card.id}/views`);
  const own = await api.post<Call>(`/api/views/${view.id}/calls`, { tool, argumentsJson });
  assert.equal(await ended(vitrine, own), "done");
  const result = await api.text("GET", `/api/views/${view.id}/result?call=${own.id}`);
  assert(result.includes(`${round}-49`), result);
  // A tab that is killed closes nothing.
  if (round % 5 !== 0) await api.text("POST", `/api/views/${view.id}/close`, {});
  hangUp();
}

export async function crash(vitrine: Vitrine, server: string) {
  assert.notEqual((await vitrine.api.run(server, "crash")).state, "done");
  await until("the server is back", async () =>
    (await vitrine.api.servers()).every(({ state }) => state === "ready"),
  );
}
