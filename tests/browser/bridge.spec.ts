import { expect } from "@playwright/test";
import { hostTests, withProbe } from "../support/host.ts";

const test = hostTests(withProbe);

const input = "ui/notifications/tool-input";
const result = "ui/notifications/tool-result";

/** What the app has been told about its tool. */
const toolMessages = (app) =>
  app.evaluate(() => heard.filter(({ method }) => method.includes("/tool-")));

async function expectDelivery(app, ...methods) {
  await expect
    .poll(async () => (await toolMessages(app)).map(({ method }) => method))
    .toEqual(methods);
  return (await toolMessages(app)).map(({ params }) => params);
}

test("an app gets its context, then its input, then the whole result", async ({ host }) => {
  await host.run("probe", "show_app", { word: "가" });
  const app = await host.app();
  expect(await expectDelivery(app, input, result)).toMatchObject([
    { arguments: { word: "가" } },
    { content: [{ text: "Plain words" }], structuredContent: { n: 1 }, _meta: { own: 2 } },
  ]);
  const { hostCapabilities, hostContext } = await app.evaluate(() => host);
  expect(hostCapabilities).toEqual({ serverTools: {}, openLinks: {} });
  expect(hostContext).toMatchObject({
    toolInfo: { tool: { name: "show_app", inputSchema: { type: "object" } } },
    theme: "light",
    locale: "en-US",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    containerDimensions: { width: await app.evaluate(() => innerWidth), maxHeight: 640 },
  });
});

test("a change of theme reaches the app and keeps its state", async ({ host, page }) => {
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
  const [{ reason }] = await expectDelivery(app, "ui/notifications/tool-cancelled");
  expect(reason).toContain("denied");
  await expect(host.cards).toContainText("The call was denied");
});

test("the host shows a tool's error itself, and passes the flag on", async ({ host }) => {
  await host.run("probe", "failing_app");
  await expect(host.cards.getByRole("alert")).toHaveText("The ledger is locked.");
  expect((await expectDelivery(await host.app(), input, result))[1].isError).toBe(true);
});

test("an app that never shakes hands gives way to the plain result", async ({ host, probe }) => {
  await host.run("probe", "silent_app");
  await expect(host.cards).toContainText("did not send ui/initialize", { timeout: 30_000 });
  await expect(host.cards).toContainText("Plain words");
  expect(probe.calls("app_only")).toEqual([]);
});

test("a missing template gives its cause and the plain result", async ({ host }) => {
  await host.run("probe", "missing_app");
  await expect(host.cards).toContainText("No page at ui://probe/missing");
  await expect(host.cards).toContainText("Plain words");
});

test("a mount that comes late is discarded", async ({ host, page }) => {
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

test("the frame follows the app's height, within bounds", async ({ host, page }) => {
  await host.run("probe", "show_app");
  const app = await host.app();
  for (const [height, shown] of [
    [400, 400],
    [5000, 640],
    [1, 80],
  ]) {
    await app.evaluate((height) => tell("ui/notifications/size-changed", { height }), height);
    await expect(page.locator("iframe")).toHaveCSS("height", `${shown}px`);
  }
});

for (const leave of ["Collapse", "Audit"]) {
  test(`an app can save before it is torn down: ${leave}`, async ({ host, page, probe }) => {
    await host.run("probe", "show_app");
    const app = await host.app();
    await app.evaluate(() => {
      beforeTeardown = () => callTool("app_only").then(() => callTool("big"));
    });
    await (leave === "Audit" ? host.go(leave) : host.press(leave));
    await expect(page.locator("iframe")).toHaveCount(0);
    await expect.poll(() => probe.calls("big")).toEqual([{}]);
  });
}

test("an app that ignores the teardown is removed all the same", async ({ host, page }) => {
  await host.run("probe", "show_app");
  await (await host.app()).evaluate(() => {
    beforeTeardown = () => new Promise(() => {});
  });
  await host.go("Servers");
  await expect(page.getByRole("heading", { name: "Servers", exact: true })).toBeVisible();
});

test("a reload and a restart replay the card without running the tool", async ({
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
