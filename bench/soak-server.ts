// The soak's MCP server, small so that it takes little processor time.
// Usage: soak-server.ts stdio|http. Over HTTP it prints its URL, and answers in event streams.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

interface Request {
  id?: string | number;
  method: string;
  params: { name: string; uri: string; arguments: object };
}

const tool = (name: string, more = {}) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});

const methods: Record<string, (params: Request["params"]) => object> = {
  initialize: () => ({ protocolVersion: "2025-11-25", capabilities: { tools: {}, resources: {} } }),
  "tools/list": () => ({
    tools: [
      tool("echo"),
      tool("crash"),
      tool("app", { _meta: { ui: { resourceUri: "ui://app" } } }),
    ],
  }),
  "tools/call"({ name, arguments: args }) {
    if (name === "crash") process.exit(1);
    return { content: [{ type: "text", text: JSON.stringify(args) }], structuredContent: args };
  },
  "resources/list": () => ({ resources: [{ uri: "ui://app", name: "app" }] }),
  "resources/read": ({ uri }) => ({
    contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: "<p>An app</p>" }],
  }),
};

function answer({ id, method, params }: Request) {
  const result = methods[method]?.(params);
  const outcome = result ? { result } : { error: { code: -32601, message: "No such method" } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...outcome });
}

if (process.argv[2] === "stdio") {
  for await (const line of createInterface(process.stdin)) {
    const request: Request = JSON.parse(line);
    if (request.id !== undefined) console.log(answer(request));
  }
} else {
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== "POST") return response.writeHead(405).end();
    const request = (await json(incoming)) as Request;
    if (request.id === undefined) return response.writeHead(202).end();
    if (request.method === "server/discover") return response.writeHead(400).end();
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    response.end(`data: ${answer(request)}\n\n`);
  });
  server.listen(0, "127.0.0.1", () => {
    console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`);
  });
}
