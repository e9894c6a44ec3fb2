import { expect } from "@playwright/test";
import {
  expectDelivery,
  heardOf,
  toolInput as input,
  notify,
  request,
  toolResult as result,
  toolCancelled,
} from "../support/app-talk.ts";
import { Gallery, probeApp } from "../support/gallery.ts";
import { hostTests } from "../support/host.ts";

/** Fills its frame, and reports its height with an offset whenever that changes. */
const echoing = `window.echo = (offset) => {
  window.onresize = () => tell("ui/notifications/size-changed", { height: innerHeight + offset });
  onresize();
}`;

const gallery = new Gallery()
  .app("plain", { html: probeApp({ last: echoing }) })
  .app("waiting", { html: probeApp({ first: "window.waits = true" }) })
  .app("large", { ui: { preferredDisplayMode: "fullscreen" } })
  .app("changing", { html: probeApp({ last: "window.version = 1" }) })
  .tool("announce", { does: "announce" })
  .tool("hang", { does: "hang" })
  .tool("model_only", { _meta: { ui: { visibility: ["model"] } } });

const test = hostTests((probe) => ({
  servers: {
    probe: probe.config(),
    gallery: gallery.config(probe),
    tall: gallery.config(probe, { apps: { minHeight: 200, maxHeight: 900 } }),
  },
}));

test("an app gets its context, then its input, then the whole result [B06]", async ({ host }) => {
  await host.run("probe", "show_app", { word: "가" });
  const app = await host.app();
  expect(await expectDelivery(app, input, result)).toMatchObject([
    { arguments: { word: "가" } },
    { content: [{ text: "Plain words" }], structuredContent: { n: 1 }, _meta: { own: 2 } },
  ]);
  const { hostCapabilities, hostContext } = await app.evaluate(() => host);
  expect(Object.keys(hostCapabilities).sort()).toEqual([
    "downloadFile",
    "logging",
    "message",
    "openLinks",
    "sandbox",
    "serverResources",
    "serverTools",
    "updateModelContext",
    "viewState",
  ]);
  expect(hostContext).toMatchObject({
    toolInfo: { tool: { name: "show_app", inputSchema: { type: "object" } } },
    theme: "light",
    locale: "en-US",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    containerDimensions: { width: await app.evaluate(() => innerWidth), maxHeight: 640 },
  });
});

test("a change of theme reaches the app and keeps its state [B08, B21]", async ({ host, page }) => {
  await host.run("probe", "show_app");
  const app = await host.app();
  await app.getByLabel("Scratch").fill("typed");
  await host.press("Dark theme");
  await expect
    .poll(() => app.evaluate(() => heard.find(({ params }) => params.theme)?.params))
    .toMatchObject({ theme: "dark", styles: { variables: { "--color-text-primary": "#ededf0" } } });
  await expect(page.locator("iframe")).toHaveCSS("color-scheme", "dark");
  await expect(app.parentFrame().locator("iframe")).toHaveCSS("color-scheme", "dark");

  await host.press("Raw JSON");
  await host.press("Edit and repeat");
  await host.press("Run");
  await expect(host.cards).toHaveCount(2);
  await expect(app.getByLabel("Scratch")).toHaveValue("typed");
  await expectDelivery(app, input, result);
});

test("an app gets no input before approval, and a cancellation on denial", async ({ host }) => {
  await host.run("probe", "wipe", { text: "all" });
  await expect(host.sheet).toBeVisible();
  const app = await host.app();
  await host.press("Deny");
  const [{ reason }] = await expectDelivery(app, toolCancelled);
  expect(reason).toContain("denied");
  await expect(host.cards).toContainText("The call was denied");
});

test("an app gets the input that was approved, once it is", async ({ host }) => {
  await host.run("probe", "wipe", { text: "all" });
  const app = await host.app();
  await request(app, "ping");
  await expectDelivery(app);
  await host.press("Approve");
  expect((await expectDelivery(app, input, result))[0]).toEqual({ arguments: { text: "all" } });
});

test("the language, the time zone and the width reach the app", async ({ host, page }) => {
  await host.run("probe", "show_app");
  const app = await host.app();
  const changes = async () =>
    Object.assign({}, ...(await heardOf(app, "ui/notifications/host-context-changed")));
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setTimezoneOverride", { timezoneId: "Asia/Seoul" });
  await page.evaluate(() => {
    Object.defineProperty(navigator, "language", { value: "ko-KR" });
    dispatchEvent(new Event("languagechange"));
  });
  await page.setViewportSize({ width: 400, height: 800 });
  await expect.poll(() => app.evaluate(() => innerWidth)).toBeLessThan(400);
  await expect.poll(changes).toMatchObject({
    locale: "ko-KR",
    timeZone: "Asia/Seoul",
    containerDimensions: { width: await app.evaluate(() => innerWidth) },
  });
});

test("each handshake gets the call from its start, up to a limit [B05]", async ({ host }) => {
  await host.run("gallery", "waiting");
  const app = await host.app();
  // A shim that speaks first, with the params of a plain MCP client.
  const clientInfo = { name: "shim", version: "1" };
  const greeting = await request(app, "ui/initialize", { capabilities: {}, clientInfo });
  expect(greeting.result.protocolVersion).toBe("2026-01-26");
  await expect(host.cards.getByRole("status").first()).toHaveText("Done");
  await request(app, "ping");
  expect(await app.evaluate(() => heard)).toEqual([]);
  await notify(app, "ui/notifications/initialized");
  await notify(app, "ui/notifications/initialized");
  await expectDelivery(app, input, result);

  await app.evaluate(() => connect());
  await expectDelivery(app, input, result, input, result);
  for (let more = 0; more < 8; more++) expect(await app.evaluate(() => connect())).toBeUndefined();
  expect((await app.evaluate(() => connect())).message).toContain("more than 10 times");
  expect((await request(app, "ping")).result).toEqual({});
});

test("an app's exact arguments reach its server digit for digit", async ({ host, probe }) => {
  await host.run("probe", "show_app");
  const app = await host.app();
  const call = (exact) =>
    request(app, "tools/call", {
      name: "big",
      arguments: { id: 1 },
      _meta: { "vitrine/argumentsJson": exact },
    });
  await call('{"id":9007199254740993}');
  expect(probe.received()).toContain('"arguments":{"id":9007199254740993}');
  for (const bad of [7, "{", '{"id":"x"}']) expect((await call(bad)).error).toBeDefined();
  expect(probe.calls("big")).toHaveLength(1);
});

test("an app lists what its server has, and hears of changes", async ({ host }) => {
  await host.run("gallery", "plain");
  const app = await host.app();
  const list = async (method) => (await request(app, method)).result;
  const names = (await list("tools/list")).tools.map(({ name }) => name);
  expect([names.includes("announce"), names.includes("model_only")]).toEqual([true, false]);
  expect((await list("resources/list")).resources).toEqual([]);
  expect((await list("resources/templates/list")).resourceTemplates[0].name).toBe("shelf");
  expect((await list("prompts/list")).prompts).toEqual([{ name: "greet" }]);
  const missing = await request(app, "resources/read", { uri: "shelf://9" });
  expect(missing.error.message).toContain("Nothing is at shelf://9");

  await request(app, "tools/call", { name: "announce" });
  for (const changed of ["tools", "resources"]) {
    await expect.poll(() => heardOf(app, `notifications/${changed}/list_changed`)).toHaveLength(1);
  }
});

test("an app can cancel its own call", async ({ host, probe }) => {
  await host.run("gallery", "plain");
  const app = await host.app();
  const requestId = await app.evaluate(() => callTool("hang") && lastId);
  await expect.poll(() => probe.calls("hang")).toHaveLength(1);
  await notify(app, "notifications/cancelled", { requestId });
  await expect.poll(() => probe.received()).toContain("notifications/cancelled");
});

test("view state comes back, is cleared by null, and has a limit", async ({ host, page }) => {
  await host.run("gallery", "plain");
  const save = async (state) => request(await host.app(), "ui/set-view-state", { state });
  const restored = async () => {
    await page.reload();
    return (await host.app()).evaluate(() => host.hostContext.viewState);
  };
  await save({ page: 2 });
  expect((await save({ text: "x".repeat(2 ** 20) })).error.code).toBe(-32602);
  expect(await restored()).toEqual({ page: 2 });
  await save(null);
  expect(await restored()).toBeNull();
});

test("an app gets its preferred mode when new, and cannot hold the user in it", async ({
  host,
  page,
}) => {
  await host.run("gallery", "large");
  const app = await host.app();
  await host.press("Exit fullscreen");
  const again = await request(app, "ui/request-display-mode", { mode: "fullscreen" });
  expect(again.result).toEqual({ mode: "inline" });
  await page.reload();
  await expectDelivery(await host.app(), input, result);
  await expect(host.button("Fullscreen")).toBeVisible();
});

test("a changed template is offered once it is accepted, and then used [B24]", async ({ host }) => {
  await host.run("gallery", "changing");
  const app = await host.app();
  gallery.app("changing", { html: probeApp({ last: "window.version = 2" }) });
  await request(app, "tools/call", { name: "announce" });
  const { api } = host.vitrine;
  const change = async () =>
    (await api.get("/api/admin/pins")).changes.find(({ tool }) => tool === "changing");
  await expect.poll(change).toBeDefined();
  await api.post(`/api/admin/pins/${(await change()).id}`);
  await expect(host.cards).toContainText("This app was updated on its server.");
  expect(await app.evaluate(() => version)).toBe(1);
  await host.press("Reload the app");
  await expect.poll(() => app.isDetached()).toBe(true);
  expect(await (await host.app()).evaluate(() => version)).toBe(2);
  await expect(host.cards).not.toContainText("This app was updated");
});

test("a missing template gives its cause and the plain result", async ({ host }) => {
  await host.run("probe", "missing_app");
  await expect(host.cards).toContainText("No page at ui://probe/missing");
  await expect(host.cards).toContainText("Plain words");
});

test("a mount that comes late is discarded [B03]", async ({ host, page }) => {
  const held = Promise.withResolvers();
  await page.route("**/views", (route) => held.resolve(route), { times: 1 });
  await host.run("probe", "show_app");
  const first = await held.promise;
  await host.press("Collapse");
  await host.press("Expand");
  const app = await host.app();

  await Promise.all([page.waitForResponse("**/close"), first.continue()]);
  await expect(page.locator("iframe")).toHaveCount(1);
  await expectDelivery(app, input, result);
});

test("the frame follows the app's height, within the bounds that are set", async ({
  host,
  page,
}) => {
  for (const [server, least, most] of [
    ["gallery", 80, 640],
    ["tall", 200, 900],
  ]) {
    await host.run(server, "plain");
    const app = await host.app();
    for (const [height, shown] of [
      [400, 400],
      [5000, most],
      [1, least],
    ]) {
      await notify(app, "ui/notifications/size-changed", { height });
      await expect(page.locator("iframe")).toHaveCSS("height", `${shown}px`);
    }
  }
});

test("an app that reports no height is not cut off, and scrolls above the bound", async ({
  host,
  page,
}) => {
  await host.run("gallery", "plain");
  const app = await host.app();
  await app.evaluate(() => document.body.setAttribute("style", "height: 2000px"));
  await expect(page.locator("iframe")).toHaveCSS("height", "640px");
  await app.getByLabel("Scratch").hover();
  await page.mouse.wheel(0, 300);
  await expect.poll(() => app.evaluate(() => scrollY)).toBe(300);
});

test("an app that echoes its frame's height settles [B19]", async ({ host }) => {
  await host.run("gallery", "plain");
  const app = await host.app();
  for (const offset of [-1, -16, 16]) {
    const moved = await app.evaluate(async (offset) => {
      const before = innerHeight;
      echo(offset);
      for (let frame = 0; frame < 20; frame++) {
        await ask("ping").then(() => new Promise(requestAnimationFrame));
      }
      return innerHeight - before;
    }, offset);
    expect(Math.abs(moved)).toBeLessThanOrEqual(offset === -1 ? 0 : 48);
  }
});

test("what an app saves in its teardown is there when it is expanded [B22]", async ({
  host,
  page,
  probe,
}) => {
  await host.run("probe", "show_app");
  await (await host.app()).evaluate(() => {
    beforeTeardown = async () => {
      await callTool("app_only");
      localStorage.setItem("draft", "kept");
      ask("ui/set-view-state", { state: { saved: true } });
    };
  });
  await host.press("Collapse");
  await expect(page.locator("iframe")).toHaveCount(0);
  await host.press("Expand");
  const app = await host.app();
  expect(await app.evaluate(() => [localStorage.draft, host.hostContext.viewState])).toEqual([
    "kept",
    { saved: true },
  ]);
  expect(probe.calls("app_only")).toEqual([{}]);
});

test("an app that ignores the teardown is removed all the same", async ({ host, page }) => {
  await host.run("probe", "show_app");
  await (await host.app()).evaluate(() => {
    beforeTeardown = () => new Promise(() => {});
  });
  await host.go("Servers");
  await expect(page.getByRole("heading", { name: "Servers", exact: true })).toBeVisible();
});

test("a reload and a restart replay the card without running the tool [B09]", async ({
  host,
  page,
  probe,
}) => {
  await host.run("probe", "show_app", { word: "kept" });
  const delivered = await expectDelivery(await host.app(), input, result);
  await page.reload();
  expect(await expectDelivery(await host.app(), input, result)).toEqual(delivered);

  const away = page.getByText("Vitrine is not answering");
  await host.vitrine.restart(() => expect(away).toBeVisible());
  await expect(away).toBeHidden();
  await host.open();
  await page.getByRole("navigation", { name: "Conversations" }).getByRole("link").first().click();
  expect(await expectDelivery(await host.app(), input, result)).toEqual(delivered);
  expect(probe.calls("show_app")).toHaveLength(1);
});
