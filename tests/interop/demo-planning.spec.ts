// The demo's proposals, and the tools behind its pickers.
import { expect } from "@playwright/test";
import { test } from "./demo-company.ts";

const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);

test("reorder points are proposed for what has run out, until they are set", async ({
  company,
}) => {
  const review = { plant: "Gumi", raise_percent: 50 };
  const { changes } = await company.call("propose_reorder_points", review);
  const stock = await company.all("list_stock", { plant: "Gumi" });
  expect(changes.map((row) => [row.material, row.reorder_point])).toEqual(
    stock
      .filter((row) => row.status === "out")
      .map((row) => [row.material, Math.ceil(row.reorder_point * 1.5)]),
  );

  const [{ material, plant, reorder_point }, ...rest] = changes;
  await company.call("set_reorder_points", { changes: [{ material, plant, reorder_point }] });
  expect(await company.call("propose_reorder_points", review)).toEqual({ changes: rest });
});

test("a forecast adds up, grows as asked, and becomes a budget", async ({ company }) => {
  const flat = await company.call("forecast_spend", { plant: "Gumi", growth_percent: 0 });
  const doubled = await company.call("forecast_spend", { plant: "Gumi", growth_percent: 100 });
  expect(flat.months).toHaveLength(6);
  expect(flat.amount).toBe(sum(flat.months, "forecast"));
  expect(doubled.amount / flat.amount).toBeCloseTo(2, 1);

  const { plant, first_month, last_month } = flat;
  const before = await company.all("list_budgets");
  for (const { amount } of [flat, doubled]) {
    await company.call("approve_budget", { plant, first_month, last_month, amount });
  }
  expect(await company.all("list_budgets")).toMatchObject([{ amount: doubled.amount }, ...before]);
  const backwards = { plant, first_month: last_month, last_month: first_month, amount: 1 };
  expect(await company.refusal("approve_budget", backwards)).toMatch(/^last_month:/);
});

test("the groups hold every material once", async ({ company }) => {
  const { total } = await company.call("list_materials");
  const top = await company.all("list_material_groups");
  expect(sum(top, "materials")).toBe(total);
  for (const { code, subgroups, materials } of top) {
    const below = await company.all("list_material_groups", { parent: code });
    expect([below.length, sum(below, "materials")]).toEqual([subgroups, materials]);
    expect((await company.call("list_materials", { group: code })).total).toBe(materials);
  }
});

test("suppliers are found by map area, also across the date line", async ({ company }) => {
  const within = async (west, south, east, north) =>
    (await company.all("list_suppliers", { area: { west, south, east, north } })).map(
      ({ city }) => city,
    );
  expect(await within(-180, -90, 180, 90)).toHaveLength(29);
  expect(await within(-130, 20, -60, 50)).toEqual(["Houston"]);
  expect((await within(132, 20, -60, 50)).sort()).toEqual(["Houston", "Osaka"]);
  const area = { west: 0, south: 10, east: 1, north: 9 };
  expect(await company.refusal("list_suppliers", { area })).toMatch(/^area\.north:/);
});
