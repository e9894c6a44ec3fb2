import { expect } from "@playwright/test";
import { hostTests, withProbe } from "../support/host.ts";

const test = hostTests(withProbe);

/** Opens the probe's app. `save` has it ask for a write, and resolves with the host's reply. */
async function openApp(host) {
  await host.run("probe", "show_app");
  const app = await host.app();
  const save = (text) => app.evaluate((text) => callTool("save_note", { text }), text);
  const start = (text) => app.evaluate((text) => callTool("save_note", { text }) && lastId, text);
  const cancel = (requestId) =>
    app.evaluate((requestId) => tell("notifications/cancelled", { requestId }), requestId);
  return { save, start, cancel };
}

test("a denied write never reaches the server, and the log shows it", async ({
  host,
  page,
  probe,
}) => {
  const { save } = await openApp(host);
  const reply = save("Pay 900");
  await expect(host.sheet.getByRole("definition")).toHaveText([
    "probe",
    "save_note",
    "The app in “Show app”",
    "Pay 900",
  ]);
  await expect(host.button("Approve")).toBeEnabled();
  await expect(host.sheet).toBeFocused();
  await page.keyboard.press("Enter");
  await host.press("Deny");
  expect((await reply).error.message).toContain("denied");

  const conversation = page.url();
  await host.go("Audit");
  const row = page.getByRole("row", { name: "save_note" }).first();
  await expect(row.getByRole("cell")).toContainText(["save_note", "probe", "App", "Denied"]);
  await row.click();
  await expect(page.getByRole("region", { name: "Arguments" })).toHaveText("TextPay 900");
  await expect(page.getByText("Template hash").locator("+ dd")).toHaveText(/[0-9a-f]{64}/);
  await page.getByRole("link", { name: "Open the conversation" }).click();
  await expect(page).toHaveURL(conversation);
  expect(probe.received()).not.toContain("Pay 900");
});

test("an approval covers one call", async ({ host, page, probe }) => {
  const { save, start } = await openApp(host);
  // The first call is slow on its way, and still counts as the older.
  await page.route("**/api/views/*/calls", (route) => setTimeout(() => route.continue(), 300), {
    times: 1,
  });
  await start("twice");
  const second = save("twice");
  await expect(host.sheet).toContainText("Asked 2 times");
  await host.press("Approve");
  expect((await second).result.content[0].text).toBe('Ran with {"text":"twice"}');
  await expect(host.sheet.getByRole("status")).toBeEmpty();
  await host.press("Deny");
  await expect(host.sheet).toBeHidden();
  expect(probe.calls("save_note")).toHaveLength(1);
});

test("edited arguments are validated, and the app gets what really ran", async ({
  host,
  probe,
}) => {
  const { save } = await openApp(host);
  const reply = save("draft");
  await host.press("Edit");
  const text = host.sheet.getByLabel("Text");
  await text.fill("Far more than twenty characters");
  await host.press("Approve");
  await expect(text).toHaveAccessibleDescription(/20/);
  await text.fill("final");
  await host.press("Approve");
  expect((await reply).result.content[0].text).toBe('Ran with {"text":"final"}');
  expect(probe.calls("save_note")).toEqual([{ text: "final" }]);
});

test("the user's own destructive call asks, and an edit replaces its card", async ({
  host,
  probe,
}) => {
  await host.run("probe", "wipe", { text: "all" });
  await expect(host.sheet).toContainText("Destructive");
  await host.page.reload();
  await host.press("Edit");
  await host.sheet.getByLabel("Text").fill("some");
  await host.press("Approve");
  await expect(host.cards.getByRole("status")).toHaveText(["Done"]);
  await expect(host.cards).toContainText("Text some");
  expect(probe.calls("wipe")).toEqual([{ text: "some" }]);
});

test("the sheet and its edit stay while an app withdraws and asks again", async ({
  host,
  probe,
}) => {
  const { save, start, cancel } = await openApp(host);
  const first = await start("poll");
  await host.press("Edit");
  await host.sheet.getByLabel("Text").fill("mine");
  await cancel(first);
  await expect(host.sheet).toContainText("The app has stopped waiting");
  await start("other");
  await expect(host.sheet).toContainText("1 other request waiting");
  await expect(host.button("Approve")).toBeDisabled();

  const reply = save("poll");
  await expect(host.sheet.getByLabel("Text")).toHaveValue("mine");
  await host.press("Approve");
  await reply;
  await expect(host.sheet.getByRole("region", { name: "Arguments" })).toContainText("other");
  expect(probe.calls("save_note")).toEqual([{ text: "mine" }]);
});

test("the next request cannot be approved by a click meant for the last", async ({
  host,
  page,
  probe,
}) => {
  await page.clock.install();
  const { start } = await openApp(host);
  await start("first");
  await expect(host.button("Approve")).toBeEnabled();
  await start("second");
  await expect(host.sheet).toContainText("1 other request waiting");
  await page.clock.pauseAt(Date.now() + 5000);
  await host.press("Approve");
  await expect(host.sheet).toContainText("second");
  await expect(host.button("Approve")).toBeDisabled();
  await page.clock.resume();
  await expect(host.button("Approve")).toBeEnabled();
  await expect.poll(() => probe.calls("save_note")).toEqual([{ text: "first" }]);
});

test("Deny answers every identical call, and Close app ends the asking", async ({
  host,
  page,
  probe,
}) => {
  const { save, start } = await openApp(host);
  const replies = Promise.all([save("again"), save("again"), save("again")]);
  await expect(host.sheet).toContainText("Asked 3 times");
  await host.press("Deny");
  for (const { error } of await replies) expect(error.message).toContain("denied");
  await expect(host.sheet).toBeHidden();

  await start("one");
  await start("two");
  await host.press("Close app");
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect(host.sheet).toBeHidden();
  expect(probe.calls("save_note")).toEqual([]);
});

for (const [scope, afterReload, elsewhere] of [
  ["While this app is open", "asks", "asks"],
  ["In this conversation", "runs", "asks"],
  ["Always", "runs", "runs"],
]) {
  test(`a grant reaches as far as it says: ${scope}`, async ({ host, page }) => {
    const attempt = async (expected) => {
      const app = await host.app();
      const reply = app.evaluate(() => callTool("save_note", { text: "later" }));
      if (expected === "asks") await host.press("Deny");
      expect(await reply).toHaveProperty(expected === "asks" ? "error" : "result");
    };
    const { save } = await openApp(host);
    const replies = Promise.all([save("a"), save("a")]);
    await expect(host.sheet).toContainText("Asked 2 times");
    const unseen = save("b");
    await expect(host.sheet).toContainText("1 other request waiting");
    await host.sheet.getByLabel(scope).check();
    await host.press("Approve");
    for (const reply of await replies) expect(reply).toHaveProperty("result");
    // Of the calls that wait, a grant releases only those that the user has seen.
    await expect(host.sheet.getByRole("definition").last()).toHaveText("b");
    await host.press("Deny");
    expect(await unseen).toHaveProperty("error");
    await attempt("runs");
    await page.reload();
    await attempt(afterReload);
    await openApp(host);
    await attempt(elsewhere);
    if (scope !== "Always") return;

    await host.go("Servers");
    const grant = page.getByRole("row", { name: /save_note.*Always/ });
    await grant.getByRole("button", { name: "Revoke" }).click();
    await expect(grant).toBeHidden();
    await page.goBack();
    await attempt("asks");
  });
}
