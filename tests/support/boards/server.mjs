// An MCP server whose apps are for trying cards. Each is the probe's app, as high as its input says.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const probe = readFileSync(new URL("../probe/app.html", import.meta.url), "utf8");
const page = `${probe}<script>
  addEventListener("message", ({ data: { method, params } }) => {
    if (method !== "ui/notifications/tool-input") return;
    tell("ui/notifications/size-changed", { height: params.arguments.height ?? 320 });
  });
</script>`;

const apps = {
  board: { availableDisplayModes: ["inline", "fullscreen", "pip"] },
  bare_board: { availableDisplayModes: ["inline"], prefersBorder: false },
  booth: { permissions: { camera: {} } },
};
const read = { readOnlyHint: true };
const tools = [
  ...Object.keys(apps).map((name) => ({
    name,
    annotations: read,
    _meta: { ui: { resourceUri: `ui://boards/${name}` } },
  })),
  { name: "nap", annotations: read },
  { name: "pin_note", annotations: { destructiveHint: false } },
];

serveStdio(() => {
  const capabilities = { tools: {}, resources: {} };
  const server = new Server({ name: "boards", version: "1" }, { capabilities });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map((tool) => ({ ...tool, inputSchema: { type: "object" } })),
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: { signal } }) => {
    await sleep(params.arguments?.ms ?? 0, undefined, { signal });
    return { content: [{ type: "text", text: `Ran ${params.name}` }] };
  });
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    const _meta = { ui: apps[uri.split("/").at(-1)] };
    return { contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: page, _meta }] };
  });
  return server;
});
