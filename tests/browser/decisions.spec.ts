// The confirm grid, the diff and the chart approval, on the demo company.
import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessible.ts";
import { ask, button, commit, expectUsable } from "../support/demo.ts";
import { Host, hostTests } from "../support/host.ts";

const test = hostTests(() => ({ demo: true }));
test.use({ reducedMotion: "reduce" });

const tick = (host: Host, row: number) =>
  host.screen.getByRole("checkbox", { name: `Row ${row}`, exact: true });
const says = (host: Host, text: string | RegExp) =>
  expect(host.screen.getByText(text)).toBeVisible();
const proposed = async (host: Host, plant: string) =>
  (await ask(host, "propose_reorder_points", { plant })).changes;

/** Waits for the screen's next save of the card's state. */
const saved = (host: Host) =>
  host.page.waitForResponse((response) => response.url().endsWith("/state") && response.ok());

test("rows are unticked by keyboard, stay so over a denial and a reload, and are not sent", async ({
  host,
  page,
}) => {
  const rows = await proposed(host, "Gumi");
  await host.run("demo", "propose_reorder_points", { plant: "Gumi" });
  await says(host, `${rows.length} rows are about to change.`);
  await tick(host, 1).focus();
  for (const key of ["Space", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  const kept = saved(host);
  await page.keyboard.press("Space");
  await kept;
  await expectUsable(host, "confirm grid");

  await button(host, "Change reorder points").press("Enter");
  await host.press("Deny");
  await expect(host.screen.getByRole("alert")).toContainText(/denied/i);
  await expect(button(host, "Change reorder points")).toBeFocused();
  expect(await proposed(host, "Gumi")).toEqual(rows);

  await page.reload();
  await says(host, `${rows.length - 2} rows are about to change.`);
  await commit(host, "Change reorder points");
  await says(host, `Applied to ${rows.length - 2} of ${rows.length} rows.`);
  await expect(tick(host, 2)).toBeDisabled();
  expect(await proposed(host, "Gumi")).toEqual([rows[0], rows[2]]);
  const { stock } = await ask(host, "get_material", { code: rows[1].material });
  expect(stock.find(({ plant }) => plant === "Gumi").reorder_point).toBe(rows[1].reorder_point);
});

test("rows that are unticked on the approval sheet are not reported as applied", async ({
  host,
}) => {
  const rows = await proposed(host, "Incheon");
  await host.run("demo", "propose_reorder_points", { plant: "Incheon" });
  await button(host, "Change reorder points").click();
  // A tick belongs to its row, wherever a sort puts it.
  const heading = host.sheet.getByRole("button", { name: "Reorder point", exact: true });
  await heading.click();
  await heading.click();
  await expect(host.sheet.locator("tbody td:last-child")).toHaveText(
    rows
      .map((row) => row.reorder_point)
      .sort((a, b) => b - a)
      .map(String),
  );
  await host.sheet.getByRole("checkbox", { name: "Row 2", exact: true }).uncheck();
  await host.press("Approve");
  await says(host, "Applied as you edited it for approval.");
  await expect(host.screen.getByText(rows[0].material)).toBeVisible();
  await expect(host.screen.getByText(rows[1].material)).toHaveCount(0);
  expect(await proposed(host, "Incheon")).toEqual([rows[1]]);
});

test("a diff sends what was accepted and edited, and nothing that was rejected", async ({
  host,
}) => {
  const code = "0104";
  const { current } = await ask(host, "propose_supplier_terms", { code });
  await host.run("demo", "propose_supplier_terms", { code });
  await button(host, "Reject all").click();
  await expect(button(host, "Save terms")).toBeDisabled();

  const change = (number: number) => host.screen.getByRole("group", { name: `Change ${number}` });
  await change(2).getByRole("button", { name: "Accept" }).press("Enter");
  await change(3).getByRole("button", { name: "Edit" }).press("Enter");
  await change(3).getByRole("textbox").fill("가격은 <b>2027년</b>까지 고정.");
  await expectUsable(host, "diff");
  await commit(host, "Save terms");
  await says(host, "Applied.");
  expect((await ask(host, "propose_supplier_terms", { code })).current).toBe(
    current
      .replace("12 months", "24 months")
      .replace("Prices may change with 30 days' notice.", "가격은 <b>2027년</b>까지 고정."),
  );
});

test("the approval sheet shows a text with a preload as a diff, and sends the hunks that are kept", async ({
  host,
}) => {
  const code = "0158";
  const { current } = await ask(host, "propose_supplier_terms", { code });
  await host.run("demo", "propose_supplier_terms", { code });
  await button(host, "Save terms").click();
  await host.sheet.getByRole("button", { name: "Reject all" }).click();
  await host.sheet
    .getByRole("group", { name: "Change 2" })
    .getByRole("button", { name: "Accept" })
    .click();
  await expectAccessible(host.page, "diff on the sheet");
  await host.press("Approve");
  await says(host, "Applied as you edited it for approval.");
  expect((await ask(host, "propose_supplier_terms", { code })).current).toBe(
    current.replace("12 months", "24 months"),
  );
});

test("a chart that is rejected changes nothing, and can be proposed again and approved", async ({
  host,
}) => {
  const budgets = async () => (await ask(host, "list_budgets")).items;
  const before = await budgets();
  const { amount, months } = await ask(host, "forecast_spend", { plant: "Gumi" });
  await host.run("demo", "forecast_spend", { plant: "Gumi" });
  await expect(host.screen.getByRole("figure")).toContainText(
    months[0].forecast.toLocaleString("en-US"),
  );
  await expectUsable(host, "chart");
  await button(host, "Reject").click();
  await says(host, "Rejected. Nothing was changed.");
  await host.page.reload();
  await says(host, "Rejected. Nothing was changed.");
  expect(await budgets()).toEqual(before);

  await button(host, "Propose again").click();
  await commit(host, "Approve budget");
  await says(host, "Approved.");
  expect(await budgets()).toMatchObject([{ plant: "Gumi", amount }, ...before]);
});

test("a draft commits once, whatever the clicks, tabs and reloads", async ({ host, context }) => {
  await host.run("demo", "forecast_spend", { plant: "Gwangju" });
  const other = new Host(await context.newPage(), host.vitrine);
  await other.page.goto(host.page.url());
  await expect(button(other, "Approve budget")).toBeVisible();

  await host.page.bringToFront();
  await button(host, "Approve budget").dblclick();
  await host.press("Approve");
  await says(host, "Approved.");

  await button(other, "Approve budget").click();
  await expect(other.screen.getByRole("alert")).toContainText("already committed");
  await other.page.reload();
  await says(other, /^Approved\.|already been sent/);
  await expect(button(other, "Approve budget")).toHaveCount(0);

  const { entries } = await host.vitrine.api.get("/api/audit");
  expect(
    entries.filter(
      (entry) => entry.tool === "approve_budget" && /Gwangju/.test(entry.argumentsJson),
    ),
  ).toMatchObject([{ origin: "app", decision: "approved", outcome: "done" }]);
});

test("a draft that is left too long expires on the screen", async ({ host, page }) => {
  await page.clock.install();
  await host.run("demo", "forecast_spend");
  await expect(button(host, "Approve budget")).toBeVisible();
  await page.clock.fastForward("08:01:00");
  await says(host, "This proposal has expired. Nothing was changed.");
  await expect(button(host, "Approve budget")).toHaveCount(0);
});

test.describe("in Korean, dark, on a phone", () => {
  test.use({ locale: "ko-KR", colorScheme: "dark", viewport: { width: 390, height: 800 } });

  test("each decision is worded and usable", async ({ host, page }) => {
    const { code } = (await ask(host, "list_suppliers")).items.at(-1);
    for (const [tool, args, words] of [
      ["propose_reorder_points", {}, /개 행이 변경됩니다/],
      ["propose_supplier_terms", { code }, "변경 3건 중 3건 수락"],
      ["forecast_spend", {}, "승인하기 전에는 아무것도 바뀌지 않습니다."],
    ]) {
      const { conversationId } = await host.vitrine.api.run("demo", tool, args);
      await page.goto(`${host.vitrine.origin}/c/${conversationId}?token=${host.vitrine.token}`);
      await says(host, words);
      await expectUsable(host, tool);
    }
    await button(host, "반려").click();
    await says(host, "반려했습니다. 변경된 내용은 없습니다.");
    await expectUsable(host, "rejected");
  });
});
