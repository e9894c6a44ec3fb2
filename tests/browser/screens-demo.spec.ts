// The screens in Vitrine's own host, on the demo company.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { ask, button, commit, expectUsable } from "../support/demo.ts";
import { type Host, hostTests } from "../support/host.ts";

const test = hostTests(() => ({ demo: true }));
test.use({ reducedMotion: "reduce" });

/** Runs a tool from the start page, as its form stands. */
async function pick(host: Host, title: string) {
  await host.open();
  await host.page.getByRole("main").getByText(title, { exact: true }).click();
  await host.press("Run");
}

const conditions = (host: Host) => host.screen.getByRole("form", { name: "Conditions" });
const run = (host: Host) => conditions(host).getByRole("button", { name: "Run" }).click();
const showsRows = (host: Host, count: number) =>
  expect(host.screen.getByRole("status").filter({ hasText: /rows?/ })).toHaveText(
    new RegExp(`(^| of )${count.toLocaleString("en-US")} rows?`),
  );

test("a buyer's morning", async ({ host, page }) => {
  test.slow();
  const { screen } = host;
  const plant = "Changwon";
  const lowStock = (at: string) =>
    ask(host, "list_stock", { plant: at, low_only: true, limit: 5000 });
  const newestOrder = async () => {
    const [{ number }] = (await ask(host, "list_purchase_orders")).items;
    return ask(host, "get_purchase_order", { number });
  };
  const low = await lowStock(plant);
  const short = low.items[0];

  await test.step("find low stock", async () => {
    await pick(host, "Stock");
    await conditions(host).getByLabel("Plant").selectOption("Ulsan");
    await conditions(host).getByLabel("Low stock only").selectOption("Yes");
    await run(host);
    await showsRows(host, (await lowStock("Ulsan")).total);
  });

  await test.step("change the plant", async () => {
    await conditions(host).getByLabel("Plant").selectOption(plant);
    await run(host);
    await showsRows(host, low.total);
    await expectUsable(host, "low stock");
  });

  await test.step("save the view", async () => {
    await button(host, "Save view").click();
    await screen.getByRole("textbox", { name: "Name" }).fill("Low at Changwon");
    await button(host, "Save").click();
    await expect(screen.getByText("Saved as “Low at Changwon”.")).toBeVisible();
  });

  await test.step("raise an order with value help", async () => {
    const { category } = await ask(host, "get_material", { code: short.material });
    const other = (await ask(host, "list_materials", { category })).items.findLast(
      ({ currency }) => currency === "KRW",
    );
    await screen.getByRole("gridcell", { name: short.material }).click();
    await button(host, "Order").click();
    const lines = screen.getByRole("table", { name: "Lines" });
    const materials = lines.getByRole("combobox", { name: "Material" });
    await expect(materials).toHaveValue(short.material);
    await button(host, "Add row").click();
    await materials.nth(1).fill(other.name);
    await screen.getByRole("option", { name: other.code }).waitFor();
    await expectUsable(host, "value help");
    await screen.getByRole("option", { name: other.code }).click();
    await lines.getByLabel("Quantity").nth(1).fill("12");
    await commit(host, "Submit");
    await expect(button(host, /^Show PO-/)).toBeVisible();
    expect(await newestOrder()).toMatchObject({
      plant,
      status: "draft",
      lines: [
        { material: short.material, quantity: short.reorder_point },
        { material: other.code, quantity: 12 },
      ],
    });
  });

  await test.step("edit it", async () => {
    await button(host, /^Show PO-/).click();
    await button(host, "Edit").click();
    const form = screen.getByRole("form", { name: "Change a purchase order" });
    await expect(form.getByLabel("Quantity").nth(1)).toHaveValue("12");
    await form.getByLabel("Quantity").nth(1).fill("24");
    await form.getByLabel("Place the order").selectOption("Yes");
    await expect(form.getByRole("table", { name: "Changes" })).toContainText(/12.*24/);
    await expectUsable(host, "edit form");
    await commit(host, "Save");
    await expect(screen.getByRole("definition").filter({ hasText: "Ordered" })).toBeVisible();
    expect(await newestOrder()).toMatchObject({
      status: "ordered",
      lines: [{ quantity: short.reorder_point }, { quantity: 24 }],
    });
  });

  const { changes } = await ask(host, "propose_reorder_points", { plant });
  await test.step("untick rows of a bulk change", async () => {
    await host.run("demo", "propose_reorder_points", { plant });
    const tick = (name: string) => screen.getByRole("checkbox", { name, exact: true });
    await tick("Row 1").click();
    await tick("Row 3").click({ modifiers: ["Shift"] });
    await commit(host, "Change reorder points");
    await expect(screen.getByText(`Applied to ${changes.length - 3} of`)).toBeVisible();
  });

  await test.step("export the saved view", async () => {
    await page
      .getByRole("navigation", { name: "Saved views" })
      .getByText("Low at Changwon")
      .click();
    // Until then, the screen is that of the card that is about to go.
    await expect(host.cards.last()).toContainText("Low at Changwon");
    await showsRows(host, low.total);
    if (low.total > 200) await button(host, "Load all").click();
    await expect(button(host, "Load all")).toHaveCount(0);
    await button(host, "Export").click();
    const download = page.waitForEvent("download");
    await button(host, /^CSV/).click();
    await host.press("Download");
    const rows = parse(await readFile(await (await download).path()), { bom: true, columns: true });

    const raised = new Map(changes.slice(3).map((row) => [row.material, row.reorder_point]));
    expect(rows.map((row) => [row["Korean name"], Number(row["Reorder point"])])).toEqual(
      low.items.map((row) => [row.name_ko, raised.get(row.material) ?? row.reorder_point]),
    );
  });
});

test("the stock table pages through the gate, and keeps its conditions", async ({ host }) => {
  await host.run("demo", "list_stock", { low_only: true, limit: 5 });
  const { screen } = host;
  await expect(screen.getByRole("columnheader", { name: "Korean name" })).toBeVisible();
  await expect(screen.getByText(/^5 of [\d,]+ rows loaded/)).toBeVisible();
  await button(host, "Load more").click();
  await expect(screen.getByText(/^10 of [\d,]+ rows loaded/)).toBeVisible();

  const { items } = await ask(host, "list_stock", { low_only: true, limit: 10 });
  await expect(screen.getByRole("gridcell", { name: /^00\d{4}$/ })).toHaveText(
    items.map(({ material }) => material),
  );
});

test("a purchase order is a record with a table of lines", async ({ host }) => {
  const [{ number }] = (await ask(host, "list_purchase_orders")).items;
  await host.run("demo", "get_purchase_order", { number });
  await expect(host.screen.getByRole("definition").first()).toHaveText(number);
  await expect(host.screen.getByRole("term").filter({ hasText: "Supplier code" })).toBeVisible();
  await expect(host.screen.getByRole("columnheader", { name: "Unit price" })).toBeVisible();
});
