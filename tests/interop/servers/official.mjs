// A server on the official SDK. Usage: official.mjs stdio|http modern|legacy [PORT]
// Over HTTP it prints its URL. Each era is served alone, so the client has to find the right one.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  ResourceNotFoundError,
  Server,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";

const [transport, era, port = "0"] = process.argv.slice(2);
const text = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
let cancellations = 0;
let refusals = 0;
const waiting = Promise.withResolvers();
let announce = (server) => server.sendToolListChanged();
let announceUpdate = (server, uri) => server.sendResourceUpdated({ uri });
const subscribers = new Set();

const tools = {
  echo: (args) => text(args),
  capabilities: (_, { mcpReq }, server) =>
    text(
      mcpReq.envelope?.["io.modelcontextprotocol/clientCapabilities"] ??
        server.getClientCapabilities(),
    ),
  async wait(_, { mcpReq }) {
    waiting.resolve();
    const params = { progressToken: mcpReq._meta.progressToken, progress: 1, total: 2 };
    await mcpReq.notify({ method: "notifications/progress", params });
    await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    cancellations += 1;
    return text("too late");
  },
  // Asks what `params` says, in whichever way its era has, and returns the answer.
  async ask({ params, refuse, afterWait }, { mcpReq }) {
    if (afterWait) await waiting.promise;
    if (era === "modern") {
      if (mcpReq.inputResponses) return text(mcpReq.inputResponses.q);
      return {
        resultType: "input_required",
        inputRequests: { q: { method: "elicitation/create", params } },
      };
    }
    if (!refuse) return text(await mcpReq.send({ method: "elicitation/create", params }));
    if (refusals++ % 2 === 0) throw new UrlElicitationRequiredError([params]);
    return text("let in");
  },
  cancellations: () => text(cancellations),
  async grow({ region = "grown" }, __, server) {
    tools[region] = () => text("new");
    await announce(server);
    return text("done");
  },
  async touch(_, __, server) {
    if (era === "modern" || subscribers.has(server)) await announceUpdate(server, "note://1");
    return text("done");
  },
  ...(era === "modern" && { list: () => ({ ...text([1, 2]), structuredContent: [1, 2] }) }),
};

function makeServer() {
  const capabilities = {
    tools: { listChanged: true },
    resources: { subscribe: true },
    prompts: {},
    completions: {},
  };
  const server = new Server({ name: "official", version: "1" }, { capabilities });
  server.setRequestHandler("tools/list", ({ params }) => {
    const names = Object.keys(tools);
    const start = Number(params?.cursor ?? 0);
    const properties = {
      region: { type: "string", "x-mcp-header": "Region" },
      params: {},
      refuse: {},
      afterWait: {},
    };
    return {
      tools: names.slice(start, start + 2).map((name) => ({
        name,
        inputSchema: { type: "object", properties },
        ...(name === "list" && { outputSchema: { type: "array" } }),
        annotations: { readOnlyHint: true },
      })),
      nextCursor: start + 2 < names.length ? String(start + 2) : undefined,
    };
  });
  server.setRequestHandler("tools/call", ({ params }, context) =>
    tools[params.name](params.arguments ?? {}, context, server),
  );
  const handlers = {
    "resources/list": ({ params }) => ({
      resources: [{ uri: `note://${params?.cursor ?? 1}`, name: "note" }],
      nextCursor: params?.cursor ? undefined : "2",
    }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ uriTemplate: "note://{id}", name: "notes" }],
    }),
    "resources/read"({ params: { uri } }) {
      if (uri === "note://9") throw new ResourceNotFoundError(uri);
      return { contents: [{ uri, text: "a note" }] };
    },
    "resources/subscribe": () => subscribers.add(server) && {},
    "prompts/list": () => ({ prompts: [{ name: "greet", arguments: [{ name: "who" }] }] }),
    "prompts/get": ({ params }) => ({
      messages: [
        { role: "user", content: { type: "text", text: `Greet ${params.arguments.who}` } },
      ],
    }),
    "completion/complete": ({ params }) => ({ completion: { values: [params.ref.uri ?? "all"] } }),
  };
  for (const [method, handler] of Object.entries(handlers))
    server.setRequestHandler(method, handler);
  return server;
}

function modernHandler() {
  const handler = createMcpHandler(makeServer, { legacy: "reject" });
  announce = () => handler.notify.toolsChanged();
  announceUpdate = (_, uri) => handler.notify.resourceUpdated(uri);
  return toNodeHandler(handler);
}

function legacyHandler() {
  const sessions = new Map();
  return async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    let session = sessions.get(id);
    if (!session) {
      session = new NodeStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => sessions.set(made, session),
      });
      await makeServer().connect(session);
    }
    await session.handleRequest(request, response);
  };
}

if (transport === "http") {
  const http = createServer(era === "modern" ? modernHandler() : legacyHandler());
  http.listen(Number(port), "127.0.0.1", () =>
    console.log(`http://127.0.0.1:${http.address().port}/mcp`),
  );
} else if (era === "modern") {
  serveStdio(makeServer, { legacy: "reject" });
} else {
  await makeServer().connect(new StdioServerTransport());
}
