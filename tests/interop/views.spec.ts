// What the server decides and keeps for a view, whatever the page may claim.
import { expect } from "@playwright/test";
import { Api } from "../support/api.ts";
import { test as base, drawnBy, read, serverOf, viewOn } from "./mock.ts";

/** Starts Vitrine with a server `s`, whose tool `show` is drawn by that resource. */
const test = base.extend({
  serve: ({ start, mock }, use) =>
    use(async (resource = {}, { apps, config } = {}) => {
      const tools = {
        show: drawnBy("ui://app"),
        plain: read,
        hidden: { _meta: { ui: { visibility: ["model"] } } },
        open: { ...read, _meta: { "openai/widgetAccessible": true } },
      };
      const entry = await mock(serverOf(tools, { "ui://app": resource }).handlers);
      const vitrine = await start({ servers: { s: { ...entry, apps }, t: entry }, config });
      return { vitrine, api: vitrine.api, open: () => viewOn(vitrine.api, "show") };
    }),
});

test("the policy comes from the read resource, else from the listing (B13)", async ({ serve }) => {
  const declaring = (domain) => ({ ui: { csp: { connectDomains: [domain] } } });
  const resource = { listed: declaring("listed.example") };
  const { vitrine, open } = await serve(resource);
  expect((await open()).csp.policy).toContain("connect-src listed.example;");
  resource._meta = declaring("read.example");
  await vitrine.restart();
  const { pinChanges } = await open();
  await vitrine.api.post(`/api/admin/pins/${pinChanges[0]}`);
  expect((await open()).csp.policy).toContain("connect-src read.example;");
});

test("a spare frame becomes a view's once, and only with its very headers and sign-in", async ({
  serve,
}) => {
  const { vitrine, api } = await serve({
    _meta: { ui: { csp: { connectDomains: ["a.example"] } } },
  });
  const open = async (tool, { id }, by = api) =>
    by.post(`/api/calls/${(await api.run("s", tool)).id}/views`, { spareFrame: id });
  await viewOn(api, "show");
  const forApp = await api.post("/api/frames", { server: "s", appUri: "ui://app" });
  const forScreen = await api.post("/api/frames");

  // It has no authority of its own.
  await expect(
    api.post(`/api/views/${forApp.id}/calls`, { tool: "plain", argumentsJson: "{}" }),
  ).rejects.toThrow(/404/);
  expect((await open("plain", forApp)).id).not.toBe(forApp.id);
  expect((await open("show", forScreen)).id).not.toBe(forScreen.id);
  const elsewhere = await Api.signIn(vitrine.origin, vitrine.token);
  expect((await open("show", forApp, elsewhere)).id).not.toBe(forApp.id);

  for (const [tool, spare] of [
    ["show", forApp],
    ["plain", forScreen],
  ]) {
    const { id, proxyUrl, templateHash } = spare;
    expect(await open(tool, spare)).toMatchObject({ id, proxyUrl, templateHash });
    expect((await open(tool, spare)).id).not.toBe(id);
  }
  for (const app of [
    { server: "s", appUri: "ui://other" },
    { server: "none", appUri: "ui://app" },
  ])
    await expect(api.post("/api/frames", app)).rejects.toThrow(/404/);
});

test("a server's settings win over the file's, and spare the built-in screens", async ({
  serve,
}) => {
  const { api, open } = await serve(
    { _meta: { ui: { csp: { connectDomains: ["a.example", "b.example"] } } } },
    {
      apps: { allowEval: true, maxHeight: 900 },
      config: { apps: { allowedDomains: ["a.example"], maxHeight: 300 } },
    },
  );
  expect(await open()).toMatchObject({
    csp: {
      eval: true,
      domains: { connectDomains: ["a.example"] },
      dropped: [{ domain: "b.example" }],
    },
    limits: { minHeight: 80, maxHeight: 900 },
  });
  expect(await viewOn(api, "show", {}, "t")).toMatchObject({
    csp: { eval: false },
    limits: { maxHeight: 300 },
  });
  expect((await viewOn(api, "plain")).csp.policy).not.toContain("eval");
});

test("a device needs the declaration, the operator and the user", async ({ serve }) => {
  const { api, open } = await serve(
    { _meta: { ui: { permissions: { camera: {}, microphone: {} } } } },
    { apps: { allowedPermissions: ["microphone", "geolocation"] } },
  );
  const first = await open();
  expect(first).toMatchObject({
    realOrigin: false,
    permissions: { granted: [], undecided: ["microphone"], refused: [{ name: "camera" }] },
  });
  await first.post("consent", { allowed: true });
  const second = await open();
  expect(second).toMatchObject({ realOrigin: true, permissions: { granted: ["microphone"] } });
  expect(new URL(second.proxyUrl).host).not.toBe(new URL(first.proxyUrl).host);
  expect((await viewOn(api, "show", {}, "t")).permissions.granted).toEqual([]);

  const { consents } = await api.get("/api/grants");
  await api.text("DELETE", `/api/consents/${consents[0].id}`);
  expect((await open()).permissions.granted).toEqual([]);
});

test("with no wildcard domain, no app gets a real origin (B04)", async ({ serve }) => {
  const { open } = await serve(
    { _meta: { ui: { domain: "a.example", permissions: { camera: {} } } } },
    { config: { sandboxUrl: "https://apps.example" } },
  );
  expect(await open()).toMatchObject({
    proxyUrl: expect.stringMatching(/^https:\/\/apps\.example\//),
    realOrigin: false,
    permissions: { refused: [{ cause: expect.stringContaining("wildcard") }] },
  });
});

test("state stays with a card, and storage with a server, within their limits", async ({
  serve,
}) => {
  const { vitrine, api, open } = await serve();
  const view = await open();
  const stateJson = '{"id":9007199254740993}';
  await view.post("state", { stateJson });
  await view.post("storage", {
    clear: false,
    items: [
      ["a\0", "한"],
      ["b", "x"],
      ["b", null],
    ],
  });
  const large = "x".repeat(5 << 20);
  await expect(view.post("state", { stateJson: "[]" })).rejects.toThrow(/422.*object or null/);
  await expect(view.post("state", { stateJson: `{"a":"${large}"}` })).rejects.toThrow(/422.*1 MB/);
  await expect(view.post("storage", { clear: true, items: [["c", large]] })).rejects.toThrow(
    /422.*5 MB/,
  );

  await vitrine.restart();
  const storage = [["a\0", "한"]];
  expect(await api.post(`/api/calls/${view.card.id}/views`)).toMatchObject({ stateJson, storage });
  expect(await open()).toMatchObject({ stateJson: "null", storage });
  expect((await viewOn(api, "show", {}, "t")).storage).toEqual([]);
});

test("a view gets the results of its own card and calls only", async ({ serve }) => {
  const { open } = await serve();
  const [view, other] = [await open(), await open()];
  expect(await view.result()).toEqual({ content: [{ type: "text", text: "ok" }] });
  await expect(view.result(other.card)).rejects.toThrow(/404/);
  await expect(view.result(await other.ask("plain"))).rejects.toThrow(/404/);
});

test("an app is relayed a few reads, and sees only the tools that it may call", async ({
  serve,
}) => {
  const view = await (await serve()).open();
  const relay = (method, params = {}) => view.post("relay", { method, params });
  const names = (await relay("tools/list")).result.tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["plain", "vitrine/save_view"]));
  expect(names).not.toContain("hidden");
  expect((await relay("resources/read", { uri: "ui://app" })).result.contents).toHaveLength(1);
  expect(await relay("prompts/list")).toEqual({ result: { prompts: [] } });
  await expect(relay("tools/call", { name: "hidden" })).rejects.toThrow(/403/);
});

test("a window.openai app reaches only the tools that are marked for it", async ({ serve }) => {
  const view = await (await serve({ mimeType: "text/html+skybridge" })).open();
  await expect(view.ask("plain")).rejects.toThrow(/403/);
  expect((await view.call("open")).content[0].text).toBe("ok");
});

test("what an app leaves for the model is kept, and its tools end with it", async ({ serve }) => {
  const { api, open } = await serve();
  const view = await open();
  const block = { type: "text", text: "Two rows are selected." };
  await view.post("context", { params: { content: [block] } });
  await view.post("tools", { tools: [{ name: "pick", inputSchema: {} }] });
  await view.post("messages", { content: block });
  await expect(view.post("messages", { content: "hello" })).rejects.toThrow(/422/);
  const forModel = () => api.get(`/api/calls/${view.card.id}/model-view`);
  expect((await forModel()).toolsJson).toContain("pick");

  await view.post("close");
  expect(await forModel()).toMatchObject({
    contextJson: JSON.stringify({ content: [block] }),
    toolsJson: "null",
  });
  expect((await api.get(`/api/conversations/${view.card.conversationId}`)).messages).toMatchObject([
    { origin: "app", cardId: view.card.id, contentJson: JSON.stringify([block]) },
  ]);
});

test("an app's chat messages are limited in rate", async ({ serve }) => {
  const view = await (await serve()).open();
  const say = () => view.post("messages", { content: { type: "text", text: "a" } });
  await Promise.all(Array.from({ length: 20 }, say));
  await expect(say()).rejects.toThrow(/429.*20 chat messages/);
});

test("a view's messages are logged under its id, and exported", async ({ serve }) => {
  const { vitrine, open } = await serve();
  const view = await open();
  const entry = (method) => ({ direction: "from-app", method, time: 5, size: 80, outcome: "sent" });
  await view.post("log", { messages: [entry("ping")] });
  await view.post("close", { messages: [entry("a\nb")] });
  const exported = vitrine.command("audit", "export", "--views").stdout;
  expect(JSON.parse(exported)).toMatchObject({
    view: view.id,
    templateHash: view.templateHash,
    csp: view.csp.policy,
    messages: [entry("ping"), entry("a\\x0ab")],
  });
});

test("a card keeps its app when its server is gone", async ({ serve }) => {
  const { vitrine, api, open } = await serve({ text: "<h1>Kept</h1>" });
  const { card, templateHash } = await open();
  await vitrine.restart(() => vitrine.configure({}));
  expect(await api.post(`/api/calls/${card.id}/views`)).toMatchObject({ templateHash });
  const response = await api.request("GET", `/api/templates/${templateHash}`);
  expect(response.headers.get("Content-Type")).toMatch(/^text\/plain/);
  expect(await response.text()).toBe("<h1>Kept</h1>");
});
