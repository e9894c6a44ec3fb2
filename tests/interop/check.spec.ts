import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { command } from "../support/authors.ts";
import { appServers, npmServer, root } from "../support/vitrine.ts";
import { appType, read, serverOf, test } from "./mock.ts";

const handshake = '<script>send({method: "ui/initialize"})</script>';
const tool = (rest) => ({ tool: rest });
const ui = (ui) => ({ _meta: { ui } });
const input = (properties, rest = {}) =>
  tool({ inputSchema: { type: "object", properties, ...rest } });
const page = (html, csp = undefined) => ({ app: { text: handshake + html, ...ui({ csp }) } });
const script = (code, csp = undefined) => page(`<script type=module>${code}</script>`, csp);
const bare = (code) => ({ app: { text: `<script>${code}</script>` } });
const api = { connectDomains: ["https://api.example"] };

/** Each is a tool, with an app if it has `app`: the fault, then the one finding and part of it. */
const faults = {
  no_resource: [tool(ui({ resourceUri: "ui://gone" })), "error missing-resource", "No such page"],
  web_uri: [tool(ui({ resourceUri: "https://a.example" })), "error missing-resource", "ui://"],
  empty: [{ app: { text: "" } }, "error missing-resource", "empty"],
  other_uri: [{ app: { uri: "ui://other" } }, "warning missing-resource", "another URI"],
  plain_html: [{ app: { mimeType: "text/html" } }, "error mime-type", appType],
  skybridge: [{ app: { mimeType: "text/html+skybridge" } }, "error mime-type", appType],

  csp_on_tool: [tool(ui({ csp: api })), "error metadata", "_meta.ui.csp on the resource"],
  uri_in_meta: [
    tool({ _meta: { resourceUri: "ui://a" } }),
    "error metadata",
    "_meta.ui.resourceUri",
  ],
  ui_on_top: [tool({ ui: { resourceUri: "ui://a" } }), "error metadata", "Move it to _meta.ui"],
  flat_uri: [
    { app: {}, tool: { _meta: { "ui/resourceUri": "ui://flat_uri" } } },
    "warning metadata",
    "deprecated",
  ],
  visibility: [tool(ui({ visibility: "app" })), "error metadata", "a list"],
  domains_in_ui: [
    { app: ui(api) },
    "error metadata",
    "_meta.ui.csp.connectDomains on the resource",
  ],
  csp_in_meta: [{ app: { _meta: { csp: api } } }, "error metadata", "_meta.ui.csp on the resource"],
  snake_case: [page("", { connect_domains: [] }), "error metadata", "csp.connectDomains"],
  any_domain: [page("", { resourceDomains: ["*"] }), "error metadata", "List origins"],
  permissions: [{ app: ui({ permissions: ["camera"] }) }, "error metadata", '{"camera": {}}'],
  unknown_key: [{ app: ui({ border: true }) }, "warning metadata", "_meta.ui.border"],
  listed_only: [
    { app: { listed: { ui: { csp: api } } } },
    "warning metadata",
    "only in resources/list",
  ],
  replaced: [
    { app: { listed: { ui: { csp: api } }, ...ui({ prefersBorder: true }) } },
    "error metadata",
    "replaces",
  ],
  beside_contents: [{ app: {} }, "error metadata", "beside contents"],

  cdn: [
    page("<script src=https://cdn.example/a.js></script>"),
    "error blocked-url",
    "resourceDomains",
  ],
  wrong_list: [
    page("<img src=https://api.example/a.png>", api),
    "error blocked-url",
    "resourceDomains",
  ],
  font: [
    page("<style>@import 'https://fonts.example/a'</style>"),
    "error blocked-url",
    "fonts.example",
  ],
  frame: [page("<iframe src=https://maps.example></iframe>"), "error blocked-url", "frameDomains"],
  fetch: [
    script("fetch(`https://api.example:8443/$" + "{id}`)", api),
    "error blocked-url",
    "connectDomains",
  ],
  socket: [
    script("new WebSocket('wss://api.example')", api),
    "error blocked-url",
    "wss://api.example",
  ],
  constant: [
    script("const API = 'https://b.example'; fetch(API + p)"),
    "warning blocked-url",
    "b.example",
  ],
  module: [script("import a from 'https://esm.example/a'"), "error blocked-url", "esm.example"],
  unbundled: [page("<link rel=stylesheet href=app.css>"), "error local-url", "vitrine bundle"],
  package: [script("import { html } from 'lit'"), "error local-url", '"lit"'],
  misnested: [page("<table><math><select><mi><select><tr>"), "error misnested", "Close each tag"],

  openai: [bare("window.openai?.callTool('a')"), "error vendor-only", "app.callServerTool()"],
  fallback: [script("window.openai.openExternal(a)"), "warning vendor-only", "app.openLink()"],
  mcp_ui: [bare("post({type: 'ui-size-change'})"), "error vendor-only", "sendSizeChanged"],
  template: [
    { app: {}, tool: { _meta: { "openai/outputTemplate": "ui://template" } } },
    "error vendor-only",
    "_meta.ui.resourceUri",
  ],
  silent: [bare("post({method: 'initialize'})"), "error handshake", "MCP's own initialize"],
  misnamed: [script("post({method: 'size-change'})"), "error message-name", "size-changed"],
  hidden_tool: [script("app.callServerTool({name: 'visibility'})"), "error tool-call", 'Add "app"'],
  absent_tool: [script("ask('tools/call', {name: 'nope'})"), "warning tool-call", '"nope"'],

  no_schema: [tool({ inputSchema: undefined }), "error schema", "no inputSchema"],
  list_schema: [tool({ inputSchema: { type: "array" } }), "error schema", '"object"'],
  bad_type: [input({ a: { type: "str" } }), "error schema", "/properties/a/type"],
  bad_ref: [input({ a: { $ref: "#/$defs/gone" } }), "error schema", "gone"],
  bad_pattern: [input({ a: { pattern: "(" } }), "error schema", "/properties/a/pattern"],
  old_required: [input({ a: { required: true } }), "error schema", "/properties/a/required"],
  stray_required: [input({}, { required: ["a"] }), "warning schema", '"a"'],
  bad_output: [
    tool({ outputSchema: { type: "object", properties: 1 } }),
    "error schema",
    "outputSchema",
  ],

  unmarked: [tool({ annotations: undefined }), "warning annotations", "readOnlyHint"],
  text_hint: [
    tool({ annotations: { readOnlyHint: "true", destructiveHint: false } }),
    "error annotations",
    "no quotes",
  ],
  stray_hint: [tool({ destructiveHint: false }), "error annotations", "Move it"],
  "two words": [tool({}), "warning tool-name", "title"],
};

/** What looks like a fault to a search for text. */
const sound = {
  declared: page(
    `<script src="//a.cdn.example:443/lib/a.js?v=1"></script><img src="data:image/png;base64,AA">
     <a href="https://elsewhere.example">x</a><svg xmlns="http://www.w3.org/2000/svg"></svg>
     <!-- <img src="https://old.example/a.png"> --><p>window.openai.callTool</p>
     <script>fetch("https://api.example/v1"); // fetch("https://old.example")
       log("fetch('https://old.example') and window.openai"); fetch("https://" + host)</script>`,
    { ...api, resourceDomains: ["https://*.cdn.example/lib/"] },
  ),
  as_blob: { app: { text: undefined, blob: btoa(handshake) } },
  by_base: page('<base href="https://a.example/x/"><img src="a.png">', {
    baseUriDomains: ["a.example"],
    resourceDomains: ["a.example"],
  }),
  own_keys: tool({ _meta: { permissions: ["admin"] } }),
  pattern_field: input({ pattern: { type: "object", default: { pattern: "(" } } }),
};

function planted(plants) {
  const tools = {};
  const resources = {};
  for (const [name, { tool, app }] of Object.entries(plants)) {
    tools[name] = { ...read, ...(app && ui({ resourceUri: `ui://${name}` })), ...tool };
    if (app) resources[`ui://${name}`] = { text: handshake, ...app };
  }
  const { handlers, calls } = serverOf(tools, resources);
  const readResource = handlers["resources/read"];
  handlers["resources/read"] = (request) => {
    const { id, params, response, answer } = request;
    const extra = params.uri === "ui://beside_contents" && ui({ csp: api });
    if (resources[params.uri]) {
      return readResource({ ...request, answer: (result) => answer({ ...result, ...extra }) });
    }
    const error = { code: -32002, message: "No such page" };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ jsonrpc: "2.0", id, error }));
  };
  return { handlers, calls };
}

async function check(...args) {
  const { status, stdout } = await command(["check", "--json", ...args]);
  return { status, ...JSON.parse(stdout) };
}

function configOf(mcpServers) {
  const file = test.info().outputPath("config.json");
  writeFileSync(file, JSON.stringify({ mcpServers }));
  return ["--config", file];
}

test("finds each planted fault once, with its fix, and calls no tool", async ({ mock }) => {
  const plants = Object.entries(faults).map(([name, [plant]]) => [name, plant]);
  const { handlers, calls } = planted({ ...Object.fromEntries(plants), ...sound });
  const { status, ok, servers } = await check((await mock(handlers)).url);

  const found = {};
  for (const { severity, rule, place, problem, fix } of servers[0].findings) {
    const name = place.replace(/^(tool |ui:\/\/)|:\d+$/g, "");
    found[name] = [...(found[name] ?? []), `${severity} ${rule}`, `${problem} ${fix}`];
    expect(fix).not.toBe("");
  }
  const expected = Object.entries(faults).map(([name, [, kind, part]]) => [
    name,
    [kind, expect.stringContaining(part)],
  ]);
  expect(found).toEqual(Object.fromEntries(expected));
  expect({ status, ok, calls }).toEqual({ status: 1, ok: false, calls: [] });
});

test("finds no error in the official servers", async () => {
  const { status, servers } = await check(
    ...configOf({
      ...Object.fromEntries(appServers.map((name) => [name, npmServer(name, "--stdio")])),
      everything: npmServer("everything", "stdio"),
      memory: npmServer("memory"),
      filesystem: npmServer("filesystem", join(root, "docs")),
    }),
  );
  expect(servers.map(({ apps }) => apps)).toEqual([...appServers.map(() => 1), 0, 0, 0]);
  // The tools of the app servers do lack annotations.
  const kinds = servers.flatMap(({ findings }) =>
    findings.map((one) => `${one.severity} ${one.rule}`),
  );
  expect(new Set(kinds)).toEqual(new Set(["warning annotations"]));
  expect(status).toBe(0);
});

test("the exit status and the text suit CI", async ({ mock }) => {
  const unmarked = tool({ annotations: undefined });
  const { url } = await mock(planted({ a: unmarked, b: unmarked }).handlers);
  const { status, stdout } = await command(["check", url]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^warning\[annotations\] tool a, tool b\n {2}.+\n {2}Fix: .+\n.+: 0 errors and 2 warnings in 2 tools and 0 apps\.\n$/,
  );
  expect((await command(["check", "--strict", url])).status).toBe(1);
  expect((await command(["check"])).status).toBe(2);
  expect((await command(["serve", "--watch"])).status).toBe(2);
  expect((await command(["check", "mcp.json"])).stderr).toContain("goes after --config");

  const report = await check(
    ...configOf({
      off: { command: "gone", disabled: true },
      unset: { command: "sh", env: { KEY: "$" + "{VITRINE_TEST_UNSET}" } },
      dies: {
        command: "sh",
        args: ["-c", "echo Bad key $API_KEY >&2; exit 3"],
        env: { API_KEY: "sk-0123456789abcdef" },
      },
      fine: { url },
    }),
  );
  const [unset, dies, fine] = report.servers;
  expect(unset.findings).toMatchObject([
    { rule: "connection", problem: expect.stringContaining("VITRINE_TEST_UNSET") },
  ]);
  expect(dies.findings[0].problem).toMatch(/status 3.*Bad key (?!sk-0)/);
  expect([report.status, fine.tools, report.servers.length]).toEqual([1, 2, 3]);
});
