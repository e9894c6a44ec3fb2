// An author's server on the official SDK. Usage: server.mjs VITRINE, in a copy of orders/.
// It bundles its app as it starts, and puts a hash of it in the URI. A quote for "News" has it
// change the app under that URI, and say so.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const { answer } = await import(pathToFileURL("answer.mjs"));
let text = execFileSync(process.argv[2], ["bundle", "app.html"], {
  maxBuffer: 2 ** 24,
}).toString();
const uri = `ui://orders/${createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
const tool = (name, readOnlyHint, ui) => ({
  name,
  inputSchema: { type: "object", properties: { item: { type: "string" }, quantity: {} } },
  annotations: { readOnlyHint, destructiveHint: false },
  _meta: { ui },
});
const tools = [
  tool("list_orders", true, { resourceUri: uri }),
  tool("place_order", false, { resourceUri: uri }),
  tool("quote", true, { visibility: ["app"] }),
];

serveStdio(() => {
  const server = new Server(
    { name: "orders", version: "1" },
    { capabilities: { tools: {}, resources: { listChanged: true } } },
  );
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }) => {
    appendFileSync("calls.log", `${params.name} ${params.arguments.item}\n`);
    if (params.arguments.item === "News") {
      text = text.replace("발주</h1>", "발주 · News</h1>");
      server.sendResourceListChanged();
    }
    return answer(params.arguments);
  });
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/read", () => ({
    contents: [{ uri, mimeType: "text/html;profile=mcp-app", text }],
  }));
  return server;
});
