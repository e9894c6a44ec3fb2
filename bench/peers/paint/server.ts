// The server of the app, with the bare host's page beside it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { buildSync } from "esbuild";
import { z } from "zod";
import type { Defer } from "../program.ts";
import { tableOf } from "../work.ts";

export const rows = 100;
/** The app is this high once it has drawn its rows. */
export const height = 400;

function pageOf(script: string, body = "") {
  const entryPoints = [join(import.meta.dirname, script)];
  const [code] = buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles;
  return `<!doctype html><html><head><meta charset="utf-8"></head>
    <body style="margin: 0">${body}<script>${code.text}</script></body></html>`;
}

export async function startAppServer(defer: Defer) {
  const app = pageOf("app.ts", `<main style="max-height: ${height}px; overflow: auto"></main>`);
  const bareHost = pageOf("bare-host.ts");
  const [uri, mimeType] = ["ui://bench/stock.html", "text/html;profile=mcp-app"];
  let answeredAt = NaN;

  function makeServer() {
    const server = new McpServer({ name: "bench", version: "1.0" });
    server.registerResource("app", uri, { mimeType }, () => ({
      contents: [{ uri, mimeType, text: app }],
    }));
    const tool = {
      inputSchema: z.object({ waitMs: z.int() }),
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: uri } },
    };
    server.registerTool("stock", tool, async ({ waitMs }) => {
      if (waitMs) await sleep(waitMs);
      answeredAt = Date.now();
      return { content: [{ type: "text", text: "The stock." }], structuredContent: tableOf(rows) };
    });
    return server;
  }

  const mcp = toNodeHandler(createMcpHandler(makeServer));
  const http = createServer((request, response) => {
    if (request.url === "/mcp") return mcp(request, response);
    response.setHeader("Content-Type", "text/html").end(request.url === "/app" ? app : bareHost);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  defer(async () => http.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { origin, answeredAt: () => answeredAt };
}
