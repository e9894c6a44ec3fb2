// An MCP server that serves the tools and resources in the file GALLERY, which it reads for each
// request. It appends all that it is sent to the file PROBE_LOG. See ../gallery.ts.
import { appendFileSync, readFileSync } from "node:fs";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const { GALLERY, PROBE_LOG } = process.env;
const exhibits = () => JSON.parse(readFileSync(GALLERY, "utf8"));

function gallery() {
  const changing = { listChanged: true };
  const server = new Server(
    { name: "gallery", version: "1" },
    { capabilities: { tools: changing, resources: changing, prompts: changing } },
  );
  const handle = (method, handler) => server.setRequestHandler(method, handler);
  const behaviours = {
    announce: () => Promise.all([server.sendToolListChanged(), server.sendResourceListChanged()]),
    hang: (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve)),
    throw: () => Promise.reject(new Error("The shelf fell down.")),
  };

  handle("tools/list", () => ({ tools: Object.values(exhibits().tools).map(({ tool }) => tool) }));
  handle("tools/call", async ({ params }, { mcpReq }) => {
    const { result, does } = exhibits().tools[params.name];
    await behaviours[does]?.(mcpReq.signal);
    return result;
  });
  handle("resources/list", () => ({
    resources: Object.values(exhibits().resources).flatMap(({ listed }) => listed ?? []),
  }));
  handle("resources/read", ({ params: { uri } }) => {
    const { content, padding } = exhibits().resources[uri] ?? {};
    if (!content) throw new Error(`Nothing is at ${uri}`);
    return { contents: [padding ? { ...content, text: content.text.padEnd(padding) } : content] };
  });
  handle("resources/templates/list", () => ({
    resourceTemplates: [{ name: "shelf", uriTemplate: "shelf://{id}" }],
  }));
  handle("prompts/list", () => ({ prompts: [{ name: "greet" }] }));
  return server;
}

process.stdin.on("data", (bytes) => appendFileSync(PROBE_LOG, bytes));
serveStdio(gallery);
