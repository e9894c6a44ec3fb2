// An MCP server that changes between starts: its tools are read from the file `$TOOLS`.
// Each call is appended to the file `$CALLS`.
import { appendFileSync, readFileSync } from "node:fs";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const tools = JSON.parse(readFileSync(process.env.TOOLS, "utf8"));
const invoices = [
  { number: "00017", customer: "Hanul Metals", amount: 1250.5 },
  { number: "00018", customer: "Baltic Valves", amount: 980 },
];

serveStdio(() => {
  const server = new Server({ name: "invoices", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }) => {
    appendFileSync(process.env.CALLS, `${JSON.stringify(params.arguments)}\n`);
    return { content: [{ type: "text", text: JSON.stringify({ invoices }) }] };
  });
  return server;
});
