import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setImmediate as tick } from "node:timers/promises";
import { expect } from "@playwright/test";
import { test as base, textOf } from "./harness.ts";

const text = (text) => ({ content: [{ type: "text", text }] });
const message = (id, result) => JSON.stringify({ jsonrpc: "2.0", id, result });
const events = { "Content-Type": "text/event-stream" };

const legacy = {
  "server/discover": ({ response }) => response.writeHead(400).end(),
  initialize: ({ answer }) =>
    answer({ protocolVersion: "2025-11-25", capabilities: { tools: {} } }),
  "notifications/initialized": ({ response }) => response.writeHead(202).end(),
  "tools/list": ({ answer }) => answer({ tools: [{ name: "t", inputSchema: {} }] }),
};
const modern = {
  ...legacy,
  "server/discover": ({ answer }) =>
    answer({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }),
};

/** `mock` serves handlers by JSON-RPC method, or by HTTP method, and returns its config entry. */
const test = base.extend({
  mock: ({ after }, use) =>
    use(async (handlers) => {
      const server = createServer(async (request, response) => {
        const body = request.method === "POST" ? await json(request) : {};
        const answer = (result) =>
          response.setHeader("Content-Type", "application/json").end(message(body.id, result));
        const handler = handlers[body.method ?? request.method];
        if (handler) await handler({ ...body, headers: request.headers, response, answer });
        else response.writeHead(405).end();
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      after(() => server.close().closeAllConnections());
      return { url: `http://127.0.0.1:${server.address().port}/mcp` };
    }),
});

test("falls back to initialize however an older server refuses the probe", async ({
  start,
  mock,
}) => {
  const refusing = (status, body) =>
    mock({ ...legacy, "server/discover": ({ response }) => response.writeHead(status).end(body) });
  const error = JSON.stringify({
    jsonrpc: "2.0",
    id: null,
    error: { code: -32000, message: "No" },
  });
  const { api } = await start({
    servers: {
      a: await refusing(404, "<h1>"),
      b: await refusing(400, error),
      c: await refusing(500),
    },
  });
  expect((await api.servers()).map(({ state }) => state)).toEqual(["ready", "ready", "ready"]);
});

test("sends the configured headers, and explains a refusal", async ({ start, mock }) => {
  const entry = await mock({
    ...legacy,
    initialize: (request) =>
      request.headers.authorization === "Bearer right"
        ? legacy.initialize(request)
        : request.response.writeHead(401).end(),
  });
  const { api } = await start({
    servers: {
      right: { ...entry, headers: { Authorization: "Bearer right" } },
      wrong: { ...entry, headers: { Authorization: "Bearer wrong" } },
    },
  });
  expect(await api.servers()).toMatchObject([
    { state: "ready" },
    { state: "failed", cause: expect.stringMatching(/HTTP 401.*credentials/) },
  ]);
});

test("reads an event stream that comes a byte at a time", async ({ start, mock }) => {
  const s = await mock({
    ...legacy,
    async "tools/call"({ id, response }) {
      const data = message(id, text("울산")).replace(",", ",\r\ndata: ");
      response.writeHead(200, events);
      for (const byte of Buffer.from(`: hello\r\n\r\ndata:\r\n\r\ndata: ${data}\r\n\r\n`)) {
        response.write(Buffer.of(byte));
        await tick();
      }
    },
  });
  expect(await textOf((await start({ servers: { s } })).api, "s", "t")).toBe("울산");
});

test("resumes a stream that a legacy server ended early", async ({ start, mock }) => {
  const s = await mock({
    ...legacy,
    "tools/call": ({ id, response }) =>
      response.writeHead(200, events).end(`id: ${id}\nretry: 20\ndata:\n\n`),
    GET({ headers: { "last-event-id": id }, response }) {
      if (!id) return response.writeHead(405).end();
      response.writeHead(200, events).end(`data: ${message(Number(id), text("resumed"))}\n\n`);
    },
  });
  expect(await textOf((await start({ servers: { s } })).api, "s", "t")).toBe("resumed");
});

test("calls that lose their session together start one new one", async ({ start, mock }) => {
  let sessions = 0;
  const s = await mock({
    ...legacy,
    initialize(request) {
      request.response.setHeader("Mcp-Session-Id", `s${++sessions}`);
      legacy.initialize(request);
    },
    "tools/call": ({ headers: { "mcp-session-id": session }, response, answer }) =>
      session === "s1" ? response.writeHead(404).end() : answer(text(session)),
  });
  const { api } = await start({ servers: { s } });
  expect(await Promise.all([1, 2, 3].map(() => textOf(api, "s", "t")))).toEqual(["s2", "s2", "s2"]);
});

test("a write whose connection dies is unknown, and is not sent again", async ({ start, mock }) => {
  let received = 0;
  const s = await mock({
    ...modern,
    "tools/call"({ response }) {
      received += 1;
      response.socket.destroy();
    },
  });
  const { api } = await start({ servers: { s } });
  expect(await api.run("s", "t")).toMatchObject({ state: "unknown" });
  expect(received).toBe(1);
});

test("mirrors marked arguments in headers, and leaves out a tool with a bad mark", async ({
  start,
  mock,
}) => {
  const marked = (name, type) => ({
    name,
    inputSchema: { properties: { region: { type, "x-mcp-header": "Region" } } },
  });
  const s = await mock({
    ...modern,
    "tools/list": ({ answer }) =>
      answer({ tools: [marked("재고", "string"), marked("bad", "number")] }),
    "tools/call": ({ headers, answer }) => answer(text(JSON.stringify(headers))),
  });
  const { api } = await start({ servers: { s } });
  expect(await api.servers()).toMatchObject([
    { toolCount: 1, warnings: [expect.stringContaining("bad")] },
  ]);
  expect(JSON.parse(await textOf(api, "s", "재고", { region: "south" }))).toMatchObject({
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": "tools/call",
    "mcp-name": `=?base64?${Buffer.from("재고").toString("base64")}?=`,
    "mcp-param-region": "south",
  });
});

test("asks again when a modern server returns only its state", async ({ start, mock }) => {
  const s = await mock({
    ...modern,
    "tools/call": ({ params: { requestState }, answer }) =>
      answer(
        requestState ? text(requestState) : { resultType: "input_required", requestState: "x" },
      ),
  });
  expect(await textOf((await start({ servers: { s } })).api, "s", "t")).toBe("x");
});
