// The SDK's examples, with the official client.
import { execFileSync } from "node:child_process";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test as base, expect } from "@playwright/test";
import { built, listen } from "../support/sdk.ts";
import { binary } from "../support/vitrine.ts";

const test = base.extend({
  async connect({ playwright: _ }, use) {
    const stops = [];
    await use(async (program, { mode, over }, capabilities = {}) => {
      const client = new Client(
        { name: "test", version: "1" },
        { versionNegotiation: { mode }, capabilities },
      );
      const server = over === "HTTP" && (await listen(program));
      stops.push(() => client.close(), ...(server ? [server.stop] : []));
      await client.connect(
        server
          ? new StreamableHTTPClientTransport(server.url)
          : new StdioClientTransport({ command: built(program) }),
      );
      return client;
    });
    for (const stop of stops) await stop();
  },
});

const caller =
  (client) =>
  (name, args = {}) =>
    client.callTool({ name, arguments: args });

for (const way of [
  { version: "2026-07-28", mode: "auto", over: "stdio" },
  { version: "2026-07-28", mode: "auto", over: "HTTP" },
  { version: "2025-11-25", mode: "legacy", over: "stdio" },
  { version: "2025-11-25", mode: "legacy", over: "HTTP" },
]) {
  test.describe(`${way.version} on ${way.over}`, () => {
    test("a client without apps is asked before prices change", async ({ connect }) => {
      const client = await connect("prices-server", way, { elicitation: {} });
      expect(client.getNegotiatedProtocolVersion()).toBe(way.version);
      const asked = [];
      client.setRequestHandler("elicitation/create", ({ params }) => ({
        action: asked.push(params.message) === 1 ? "decline" : "accept",
        content: {},
      }));
      const call = caller(client);
      const propose = async () => (await call("propose_prices", { percent: 10 })).structuredContent;
      const { draft, changes } = await propose();
      const apply = async () => (await call("apply_prices", { draft, items: ["Tea"] })).content[0];

      expect((await apply()).text).toContain("declined");
      expect((await propose()).changes).toEqual(changes);
      expect((await apply()).text).toBe("The new prices:\nTea: 3.30");
      expect((await propose()).changes.map(({ price }) => price)).toEqual([3.5, 2.8, 3.3]);
      expect((await apply()).text).toContain("handle is unknown, used or expired");
      expect(asked).toEqual(Array(2).fill("Set these prices?\nTea: 3.30"));
    });

    test("a subscriber hears of changed resources and lists", async ({ connect }) => {
      const heard = [];
      const [tasks, changing] = [
        await connect("tasks-server", way),
        await connect("conformance-server", way),
      ];
      tasks.setNotificationHandler("notifications/resources/updated", ({ params }) => {
        heard.push(params.uri);
      });
      changing.setNotificationHandler("notifications/tools/list_changed", () => {
        heard.push("tools");
      });
      if (way.mode === "legacy") {
        await tasks.subscribeResource({ uri: "tasks://all" });
      } else {
        await tasks.listen({ resourceSubscriptions: ["tasks://all"] });
        await changing.listen({ toolsListChanged: true });
      }
      await caller(tasks)("add_task", { title: "울산" });
      await caller(changing)("test_trigger_tool_change");
      await expect.poll(() => heard.toSorted()).toEqual(["tasks://all", "tools"]);

      const { contents } = await tasks.readResource({ uri: "tasks://all" });
      expect(JSON.parse(contents[0].text).tasks[2]).toEqual({ id: 3, title: "울산", done: false });
      expect((await caller(changing)("sometimes")).content[0].text).toBe("Here.");
      await caller(changing)("test_trigger_tool_change");
      await expect(caller(changing)("sometimes")).rejects.toThrow("Unknown tool");
    });
  });
}

test("B37: a restarted server answers 404 for the old session, and starts a new one", async () => {
  const post = (url, method, params, session) =>
    fetch(url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Accept: "application/json, text/event-stream",
        Connection: "close",
        ...(session && { "Mcp-Session-Id": session, "MCP-Protocol-Version": "2025-11-25" }),
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "t" } };
  const begin = async (url) => (await post(url, "initialize", hello)).headers.get("Mcp-Session-Id");
  const greet = (url, session) =>
    post(url, "tools/call", { name: "greet", arguments: { name: "A" } }, session);

  const first = await listen("hello-server");
  const old = await begin(first.url).finally(first.stop);
  const { url, stop } = await listen("hello-server", first.url.port);
  try {
    expect((await greet(url, old)).status).toBe(404);
    expect(await (await greet(url, await begin(url))).text()).toContain("Hello, A");
  } finally {
    await stop();
  }
});

test("vitrine check finds nothing wrong with the examples", () => {
  for (const name of ["hello", "tasks", "weather", "prices"]) {
    const report = execFileSync(binary, ["check", "--json", "--", built(`${name}-server`)]);
    expect.soft(JSON.parse(report), name).toMatchObject({ ok: true, servers: [{ findings: [] }] });
  }
});
