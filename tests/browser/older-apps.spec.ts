import { expect } from "@playwright/test";
import { expectDelivery, firstCall, inspect, toolInput, toolResult } from "../support/app-talk.ts";
import { appMimeType, Gallery, probeApp } from "../support/gallery.ts";
import { hostTests } from "../support/host.ts";

const widget = `<!doctype html><body style="margin: 0"><div id="state" style="height: 150px">Up</div>
<script>
  window.atStart = JSON.parse(JSON.stringify(window.openai));
  window.changes = {};
  addEventListener("openai:set_globals", ({ detail }) => Object.assign(changes, detail.globals));
</script>`;

const legacy = `<body style="margin: 0"><div id="state" style="height: 150px">Up</div><script>
  window.got = [];
  const waiting = new Map();
  addEventListener("message", ({ data }) => {
    got.push(data);
    if (data.type === "ui-message-response") waiting.get(data.messageId)(data.payload);
  });
  window.act = (type, payload) => new Promise((resolve) => {
    const messageId = "m" + waiting.size;
    waiting.set(messageId, resolve);
    parent.postMessage({ type, payload, messageId }, "*");
  });
  parent.postMessage({ type: "ui-lifecycle-iframe-ready" }, "*");
</script>`;

const embedding = (resource) => ({
  result: {
    content: [
      { type: "text", text: "Plain words" },
      { type: "resource", resource: { uri: "ui://old/1", ...resource } },
    ],
    structuredContent: { n: 1 },
  },
});
const skybridge = (uri, text, _meta = {}) => ({
  uri,
  mimeType: "text/html+skybridge",
  text,
  _meta,
});
const accessible = { "openai/widgetAccessible": true };

const gallery = new Gallery()
  .tool("widget", { _meta: { "openai/outputTemplate": "ui://widget" } })
  .resource(
    skybridge("ui://widget", widget, {
      "openai/widgetCSP": { connect_domains: ["https://api.example.com"], resource_domains: [] },
      "openai/widgetPrefersBorder": false,
    }),
  )
  .tool("both", { _meta: { "openai/outputTemplate": "ui://both" } })
  .resource(skybridge("ui://both", probeApp({ first: "window.waits = true" })))
  .tool("standard_type", { _meta: { ui: { resourceUri: "ui://standard" } } })
  .resource({ uri: "ui://standard", mimeType: appMimeType, text: widget })
  .app("standard")
  .tool("open", { _meta: accessible })
  .tool("closed")
  .tool("write", { _meta: accessible, annotations: { readOnlyHint: false } })
  .tool(
    "legacy",
    embedding({
      mimeType: "text/html",
      blob: btoa(legacy),
      _meta: { "mcpui.dev/ui-initial-render-data": { shelf: 4 } },
    }),
  )
  .tool("external", embedding({ mimeType: "text/uri-list", text: "https://example.com/" }))
  .tool("remote_dom", embedding({ mimeType: "application/vnd.mcp-ui.remote-dom", text: "root" }));

const test = hostTests((probe) => ({ servers: { gallery: gallery.config(probe) } }));

test("window.openai has its globals before the first script, and tells of changes", async ({
  host,
  page,
}) => {
  await host.run("gallery", "widget", { city: "</script>울산" });
  const app = await host.app();
  expect(await app.evaluate(() => atStart)).toEqual({
    toolInput: { city: "</script>울산" },
    toolOutput: { n: 1 },
    toolResponseMetadata: expect.objectContaining({ own: 2 }),
    widgetState: null,
    theme: "light",
    locale: "en-US",
    displayMode: "inline",
    maxHeight: 640,
    safeArea: { insets: { top: 0, right: 0, bottom: 0, left: 0 } },
    userAgent: { device: { type: "desktop" }, capabilities: { hover: true, touch: false } },
  });
  const absent = ["requestModal", "uploadFile", "getFileDownloadUrl", "setOpenInAppUrl", "view"];
  expect(await app.evaluate((names) => names.filter((name) => name in openai), absent)).toEqual([]);
  await expect(page.locator("iframe")).toHaveCSS("height", "150px");
  await expect(host.cards).toContainText("can exchange data with api.example.com");
  await expect(host.cards).toHaveClass(/borderless/);

  await host.press("Dark theme");
  await expect
    .poll(() => app.evaluate(() => [changes.theme, openai.theme]))
    .toEqual(["dark", "dark"]);
  await app.evaluate(() => openai.notifyIntrinsicHeight(333));
  await expect(page.locator("iframe")).toHaveCSS("height", "333px");
  expect(await app.evaluate(() => openai.requestDisplayMode({ mode: "pip" }))).toEqual({
    mode: "pip",
  });
  await expect.poll(() => app.evaluate(() => changes.displayMode)).toBe("pip");
});

test("the calls of window.openai pass the gate", async ({ host, page, probe }) => {
  await host.run("gallery", "widget");
  const app = await host.app();
  const call = (name) => app.evaluate((name) => openai.callTool(name, { a: 1 }), name);
  expect(await call("open")).toMatchObject({ structuredContent: { n: 1 }, result: "Plain words" });
  await expect(call("closed")).rejects.toThrow(/closed/);
  const denied = expect(call("write")).rejects.toThrow(/denied/);
  await host.press("Deny");
  await denied;
  expect(["open", "closed", "write"].map((name) => probe.calls(name))).toEqual([
    [{ a: 1 }],
    [],
    [],
  ]);

  await app.evaluate(() => openai.sendFollowUpMessage({ prompt: "And tomorrow?" }));
  await expect(page.getByRole("main")).toContainText("And tomorrow?");
  await app.evaluate(() => void openai.openExternal({ href: "https://example.com/map" }));
  await expect(host.sheet).toContainText("https://example.com/map");
});

test("widget state is kept, and only its modelContent is for the model", async ({ host }) => {
  await host.run("gallery", "widget");
  const state = { modelContent: "Picked 200", privateContent: { scroll: 200 } };
  await (await host.app()).evaluate((state) => {
    for (let n = 0; n < 200; n++) openai.setWidgetState({ modelContent: `Picked ${n}` });
    openai.setWidgetState(state);
    openai.requestClose();
  }, state);
  await expect(host.page.locator("iframe")).toHaveCount(0);
  await host.press("Expand");
  expect(await (await host.app()).evaluate(() => atStart.widgetState)).toEqual(state);
  const { id } = await firstCall(host);
  const { contextJson } = await host.vitrine.api.get(`/api/calls/${id}/model-view`);
  expect(JSON.parse(contextJson)).toEqual({ content: [{ type: "text", text: "Picked 200" }] });
});

test("the layer's handshake does not use up the app's own [B05]", async ({ host }) => {
  await host.run("gallery", "both");
  const app = await host.app();
  await app.evaluate(() => openai.callTool("open"));
  expect(await app.evaluate(() => heard)).toEqual([]);
  await app.evaluate(() => connect());
  await expectDelivery(app, toolInput, toolResult);
});

test("a standard template gets window.openai only if it cannot do without", async ({ host }) => {
  await host.run("gallery", "standard_type");
  expect(await (await host.app()).evaluate(() => atStart.toolOutput)).toEqual({ n: 1 });
  await host.run("gallery", "standard");
  expect(await (await host.app()).evaluate(() => "openai" in window)).toBe(false);
});

test("an MCP-UI resource in a result is drawn, and its messages are answered", async ({
  host,
  page,
  probe,
}) => {
  await host.run("gallery", "legacy", { day: 3 });
  const app = await host.app();
  const renderData = () =>
    app.evaluate(() => got.findLast(({ payload }) => payload.renderData)?.payload.renderData);
  await expect
    .poll(renderData)
    .toMatchObject({ shelf: 4, toolInput: { day: 3 }, toolOutput: { n: 1 }, theme: "light" });
  await expect(page.locator("iframe")).toHaveCSS("height", "150px");
  await host.press("Dark theme");
  await expect.poll(renderData).toMatchObject({ theme: "dark" });

  const act = (type, payload) => app.evaluate((both) => act(...both), [type, payload]);
  const { response } = await act("tool", { toolName: "closed", params: { a: 1 } });
  expect([response.structuredContent, probe.calls("closed")]).toEqual([{ n: 1 }, [{ a: 1 }]]);
  expect(await app.evaluate(() => got.at(-2).type)).toBe("ui-message-received");
  expect((await act("tool", { toolName: "absent" })).error).toContain("absent");

  await act("prompt", { prompt: "Tell me more" });
  await act("intent", { intent: "reorder", params: { part: 7 } });
  await expect(page.getByRole("main")).toContainText(/Tell me more[\s\S]*reorder \{"part":7\}/);
  await act("ui-size-change", { height: 222 });
  await expect(page.locator("iframe")).toHaveCSS("height", "222px");
  await act("notify", { message: "Cart updated" });
  await expect(await inspect(host.cards.first(), "Console")).toContainText("Cart updated");
  const declined = act("link", { url: "https://example.com/cart" });
  await expect(host.sheet).toContainText("https://example.com/cart");
  await host.press("Cancel");
  expect((await declined).response).toEqual({ isError: true });
});

test("other kinds of MCP-UI resource get a notice and the plain result", async ({ host }) => {
  for (const [tool, type] of [
    ["external", "text/uri-list"],
    ["remote_dom", "application/vnd.mcp-ui.remote-dom"],
  ]) {
    await host.run("gallery", tool);
    await expect(host.cards).toContainText(`"${type}", and only text/html is drawn`);
    await expect(host.cards).toContainText("Plain words");
  }
});
