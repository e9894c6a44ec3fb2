import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessible.ts";
import { hostTests } from "../support/host.ts";

const many = Array.from({ length: 1000 }, (_, index) => `report_${index}`);
const test = hostTests((probe) => ({
  demo: true,
  servers: { probe: probe.config({ PROBE_EXTRA: many.join() }) },
}));

test("a newcomer is two clicks from a table", async ({ host, page }) => {
  await host.open();
  await page
    .getByRole("region", { name: "demo" })
    .getByRole("link", { name: /^Stock List/ })
    .click();
  await host.press("Run");
  await expect(host.screen.getByRole("columnheader", { name: /Material/ }).first()).toBeVisible();
  await expect(host.screen.getByRole("row").nth(10)).toBeVisible();
});

test("with no model, the page says how to add one", async ({ host, page }) => {
  await host.open();
  await host.press("Add a model to chat");
  await expect(host.sheet).toContainText(/--model.*"models"/s);
  await expectAccessible(page, "adding a model");
  await expect(page.getByLabel("Message")).toHaveCount(0);
});

test("the keyboard alone finds, fills in and runs a tool", async ({ host, page, probe }) => {
  await host.open();
  await expect(page.getByRole("region", { name: "probe" })).toBeVisible();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("stores a note");
  await expect(page.getByRole("option").first()).toContainText("Save note");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Text")).toBeFocused();
  await page.keyboard.type("By hand\n");
  await expect(host.screen.getByText("By hand")).toBeVisible();

  await page.keyboard.press("Control+k");
  await page.keyboard.type("report 99");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.getByRole("option", { selected: true })).toContainText("Report 990");
  await page.keyboard.press("Enter");
  await expect(host.button("Run")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(host.cards.getByRole("status")).toHaveText(["Done", "Done"]);
  expect(probe.calls("report_990")).toEqual([{}]);
});

test("the launcher says what it leaves out, and hides app-only tools", async ({ host, page }) => {
  await host.open();
  await host.press("Search tools");
  await page.getByRole("combobox").fill("probe report_");
  await expect(host.sheet.getByRole("status")).toHaveText("First 50 of 1,000 tools");
  await page.getByRole("combobox").fill("probe app_only");
  await expect(host.sheet).toContainText("No tool matches");
  await page.keyboard.press("Escape");
  await expect(host.button("Search tools")).toBeFocused();
});

test("the Enter that confirms a composition picks nothing", async ({ host, page }) => {
  await host.open();
  await host.press("Search tools");
  const box = page.getByRole("combobox");
  await box.fill("probe 발주");
  await expect(page.getByRole("option")).toHaveCount(1);
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(box).toBeVisible();
  await box.press("Enter");
  await expect(page.getByRole("form", { name: "Order" })).toBeVisible();
});

test("a link fills in the form and runs nothing", async ({ host, page, probe }) => {
  await host.openForm("probe", "save_note", { text: "a+b & c", surplus: [1] });
  await expect(page.getByLabel("Text")).toHaveValue("a+b & c");
  await expect(page.getByLabel("surplus", { exact: true })).toHaveValue("[\n  1\n]");
  await page.keyboard.press("Enter");
  await host.vitrine.api.run("probe", "big");
  expect(probe.calls("save_note")).toEqual([]);

  await host.press("Remove surplus");
  await host.press("Run");
  await expect(page).toHaveURL(/\/c\//);
  await page.reload();
  await expect(host.cards.getByRole("status")).toHaveText("Done");
  expect(probe.calls("save_note")).toEqual([{ text: "a+b & c" }]);
});

for (const [path, message] of [
  ["/run/nowhere/big", "There is no server named “nowhere”"],
  ["/run/probe/nothing", "The server “probe” has no tool “nothing”"],
  ["/run/probe/big?args={id", "not valid JSON"],
  ["/run/probe/big?args=[1]", "must be a JSON object"],
  ["/c/absent", "There is no such conversation"],
]) {
  test(`a bad link says what is wrong: ${path}`, async ({ host, page }) => {
    await host.open(path);
    await expect(page.getByRole("main")).toContainText(message);
    await expect(host.button("Run")).toBeHidden();
  });
}
