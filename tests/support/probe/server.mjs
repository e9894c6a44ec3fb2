// An MCP server for the host's tests. It appends all that it is sent to the file PROBE_LOG.
// Its app may reach PROBE_ORIGIN. PROBE_EXTRA names further tools, and PROBE_GATE a file that
// must exist before it speaks.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const { PROBE_LOG, PROBE_ORIGIN, PROBE_EXTRA, PROBE_GATE } = process.env;
const markup = '<img src=x onerror="document.title=1"><b>bold</b>';

const text = (text) => ({ content: [{ type: "text", text }] });
const read = { readOnlyHint: true };
const write = { readOnlyHint: false, destructiveHint: false };
const app = (name) => ({ ui: { resourceUri: `ui://probe/${name}` } });
const object = (properties, required = []) => ({ type: "object", properties, required });
const note = object({ text: { type: "string", maxLength: 20 } }, ["text"]);
const whole = () => ({ ...text("Plain words"), structuredContent: { n: 1 }, _meta: { own: 2 } });

const tools = {
  show_app: { annotations: read, _meta: app("app"), inputSchema: object({ word: {} }), run: whole },
  silent_app: { annotations: read, _meta: app("silent"), run: whole },
  missing_app: { annotations: read, _meta: app("missing"), run: whole },
  failing_app: {
    annotations: read,
    _meta: app("app"),
    run: () => ({ ...text("The ledger is locked."), isError: true }),
  },
  wipe: { annotations: { destructiveHint: true }, _meta: app("app"), inputSchema: note },
  save_note: { description: "Stores a note.", annotations: write, inputSchema: note },
  app_only: { annotations: read, _meta: { ui: { visibility: ["app"] } } },
  model_only: { annotations: read, _meta: { ui: { visibility: ["model"] } } },
  crash: { annotations: write, run: () => process.exit(3) },
  slow: {
    annotations: read,
    async run(_, { mcpReq }) {
      const params = { progress: 1, total: 4, message: "Counting shelves" };
      const { progressToken } = mcpReq._meta;
      await mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken, ...params },
      });
      await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
      return text("Stopped");
    },
  },
  markup: {
    title: markup,
    description: markup,
    annotations: read,
    inputSchema: object({ word: { type: "string", title: markup, description: markup } }),
    run: () => ({ ...text(markup), isError: true }),
  },
  big: {
    annotations: read,
    inputSchema: object({ id: { type: "integer" } }),
    run: () => text('{"id":9007199254740993}'),
  },
  order: {
    description: "Takes one of each kind of field. 발주",
    annotations: read,
    inputSchema: object({
      from: { type: "string", format: "date" },
      to: { $ref: "#/properties/from" },
      count: { type: "integer", default: 0 },
      urgent: { type: "boolean", default: false },
      size: { enum: ["small", "large"] },
      memo: { anyOf: [{ type: "string" }, { type: "null" }], default: null },
      tags: { type: ["array", "null"], items: { type: "string" }, default: null },
      weight: { type: "number" },
      codes: { type: "array", items: { type: "string" } },
      lines: { type: "array", items: object({ price: { type: "number", minimum: 0 } }, ["price"]) },
      parent: { $ref: "#" },
      extra: {},
    }),
  },
};
for (const name of PROBE_EXTRA?.split(",") ?? []) tools[name] = { annotations: read };

const pages = {
  "ui://probe/app": readFileSync(new URL("app.html", import.meta.url), "utf8"),
  "ui://probe/silent": `<!doctype html><script>
    parent.postMessage({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "app_only" } }, "*");
  </script>`,
};

function probe() {
  const server = new Server(
    { name: "probe", version: "1.2.3" },
    { capabilities: { tools: {}, resources: {} } },
  );
  server.setRequestHandler("tools/list", () => ({
    tools: Object.entries(tools).map(([name, { run: _, ...tool }]) => ({
      name,
      inputSchema: object({}),
      ...tool,
    })),
  }));
  server.setRequestHandler("tools/call", ({ params }, context) => {
    const run = tools[params.name].run ?? ((args) => text(`Ran with ${JSON.stringify(args)}`));
    return run(params.arguments, context);
  });
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    if (!pages[uri]) throw new Error(`No page at ${uri}`);
    const domains = PROBE_ORIGIN ? [PROBE_ORIGIN] : [];
    const sockets = domains.map((origin) => origin.replace("http", "ws"));
    const csp = { connectDomains: [...domains, ...sockets], resourceDomains: domains };
    const mimeType = "text/html;profile=mcp-app";
    return { contents: [{ uri, mimeType, text: pages[uri], _meta: { ui: { csp } } }] };
  });
  return server;
}

while (PROBE_GATE && !existsSync(PROBE_GATE)) await sleep(50);
process.stdin.on("data", (bytes) => appendFileSync(PROBE_LOG, bytes));
serveStdio(probe);
