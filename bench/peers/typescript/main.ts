// The peer on the official TypeScript SDK. Usage: main.ts PORT session|stateless [UPSTREAM]
// With an upstream's program it is a bare relay to that, on stdio.
import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { call, tools } from "./tools.ts";

type Handler = (request: IncomingMessage, response: ServerResponse, body: unknown) => unknown;

const [port, mode, upstream] = process.argv.slice(2);
const offer = upstream ? await (await import("./relay.ts")).relayTo(upstream) : { tools, call };

// The low-level server, since McpServer would also validate each result against its schema.
function makeServer() {
  const server = new Server({ name: "bench", version: "1.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools: offer.tools }));
  server.setRequestHandler("tools/call", ({ params }) => offer.call(params));
  return server;
}

function withSessions(): Handler {
  const sessions = new Map<unknown, NodeStreamableHTTPServerTransport>();
  async function open() {
    const session: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: true,
      onsessioninitialized: (id) => void sessions.set(id, session),
    });
    await makeServer().connect(session);
    return session;
  }
  return async (request, response, body) => {
    const session = sessions.get(request.headers["mcp-session-id"]) ?? (await open());
    await session.handleRequest(request, response, body);
  };
}

const handle: Handler =
  mode === "session" ? withSessions() : toNodeHandler(createMcpHandler(makeServer));

// A body that is handed over parsed spares the SDK a web stream.
createServer({ keepAliveTimeout: 0 }, (request, response) => {
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => handle(request, response, JSON.parse(Buffer.concat(chunks).toString())));
}).listen(Number(port), "127.0.0.1");
