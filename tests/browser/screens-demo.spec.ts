// The screens in Vitrine's own host, on the demo company.
import { expect } from "@playwright/test";
import { hostTests } from "../support/host.ts";

const test = hostTests(() => ({ demo: true }));

test("the stock table pages through the gate, and keeps its conditions", async ({ host }) => {
  await host.run("demo", "list_stock", { low_only: true, limit: 5 });
  const { screen } = host;
  await expect(screen.getByRole("columnheader", { name: "Korean name" })).toBeVisible();
  await expect(screen.getByRole("status")).toHaveText("5 rows loaded");
  await screen.getByRole("button", { name: "Load more" }).click();
  await expect(screen.getByRole("status")).toHaveText("10 rows loaded");

  const rows = await screen.locator("tbody tr").allTextContents();
  expect(new Set(rows).size).toBe(10);
  for (const row of rows) expect(row).toMatch(/^0\d{5}.*(Low|Out)$/);
});

test("a purchase order is a record with a table of lines", async ({ host }) => {
  await host.run("demo", "list_purchase_orders", { limit: 1 });
  const number = await host.screen.getByRole("cell").first().innerText();
  await host.run("demo", "get_purchase_order", { number });
  await expect(host.screen.getByRole("definition").first()).toHaveText(number);
  await expect(host.screen.getByRole("term").filter({ hasText: "Supplier code" })).toBeVisible();
  await expect(host.screen.getByRole("columnheader", { name: "Unit price" })).toBeVisible();
});
