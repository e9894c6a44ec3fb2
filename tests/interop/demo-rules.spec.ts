import { expect } from "@playwright/test";
import { test } from "./demo-company.ts";

const plant = "Ulsan";

/** Seals from home and abroad, and something of another category. */
async function samples(company) {
  const seals = await company.all("list_materials", { category: "seals" });
  const usd = seals.find((row) => row.currency === "USD");
  const krw = seals.find((row) => row.currency === "KRW");
  const krw2 = seals.findLast((row) => row.supplier === krw.supplier);
  const [steel] = await company.all("list_materials", { category: "steel" });
  return { usd, krw, krw2, steel };
}

const line = (material, quantity = 10, unit_price = undefined) => ({
  material: material.code,
  quantity,
  unit_price,
});

async function position(company, { code }, at = plant) {
  return (await company.call("get_material", { code })).stock.find((row) => row.plant === at);
}

test("money keeps its decimals and adds up exactly", async ({ company }) => {
  const { usd } = await samples(company);
  const result = await company.client.callTool({
    name: "create_purchase_order",
    arguments: { plant, lines: [line(usd, 3, 19.9)] },
  });
  expect(result.content[0].text).toContain('"unit_price":19.90,"amount":59.70,"currency":"USD"');
});

test("an order that breaks a rule is refused whole", async ({ company }) => {
  const { usd, krw, krw2, steel } = await samples(company);
  const [held] = await company.all("list_suppliers", { status: "on_hold" });
  const before = await company.call("list_purchase_orders");
  for (const [change, cause] of [
    [{ lines: [] }, "lines"],
    [{ lines: [line(krw, 0)] }, "lines[0].quantity"],
    [{ lines: [line(krw), line({ code: "999999" })] }, "lines[1].material: there is no material"],
    [{ lines: [line(krw), line(krw2), line(krw)] }, "lines[2].material"],
    [{ lines: [line(krw), line(steel)] }, `Its usual supplier is ${steel.supplier}`],
    [{ lines: [line(krw), line(usd)] }, "lines[1].unit_price: give a price in KRW"],
    [{ lines: [line(krw, 1, 10.5)] }, "KRW has no decimals"],
    [{ lines: [line(usd, 1, 1.005)] }, "USD has at most two decimals"],
    [{ lines: [line(usd, 1, 100_001)] }, "USD is at most 100000"],
    [{ supplier: held.code }, "is on hold"],
    [{ supplier: "9999" }, "there is no supplier"],
    [{ due_date: "2020-01-01" }, "due_date: it is in the past"],
  ]) {
    const order = { plant, lines: [line(krw)], ...change };
    expect(await company.refusal("create_purchase_order", order)).toContain(cause);
  }
  expect(await company.call("list_purchase_orders")).toEqual(before);
});

test("an order goes from draft to received, and moves stock", async ({ company }) => {
  const { krw, krw2, steel } = await samples(company);
  const start = await position(company, krw);
  const moved = (onHand, onOrder) => ({
    on_hand: start.on_hand + onHand,
    on_order: start.on_order + onOrder,
  });
  const draft = await company.call("create_purchase_order", {
    plant,
    lines: [line(krw, 5)],
    note: "it's 100%",
  });
  const { number } = draft;
  expect(draft).toMatchObject({ status: "draft", supplier: krw.supplier, amount: krw.price * 5 });
  expect(await position(company, krw)).toEqual(start);
  expect(await company.refusal("receive_goods", { number })).toContain("Place it first");
  expect(await company.refusal("update_purchase_order", { number })).toContain("Nothing to change");
  await company.refusal("update_purchase_order", { number, lines: [line(krw2), line(steel)] });
  expect(await company.call("get_purchase_order", { number })).toEqual(draft);

  const lines = [line(krw), line(krw2)];
  const placed = await company.call("update_purchase_order", { number, lines, place: true });
  expect(placed).toMatchObject({ status: "ordered", note: "it's 100%", due_date: draft.due_date });
  expect(await position(company, krw)).toMatchObject(moved(0, 10));

  const receive = (...arrived) => ({ number, lines: arrived });
  expect(await company.refusal("receive_goods", receive(line(krw, 6), line(krw, 6)))).toContain(
    "the 4 outstanding",
  );
  expect(await company.refusal("receive_goods", receive(line(steel)))).toContain("is not on");
  expect((await company.call("receive_goods", receive(line(krw, 4)))).status).toBe(
    "partly_received",
  );
  expect(await position(company, krw)).toMatchObject(moved(4, 6));
  expect(await company.refusal("update_purchase_order", { number, lines })).toContain("fixed");
  expect(await company.call("update_purchase_order", { number, note: "" })).not.toHaveProperty(
    "note",
  );

  const done = await company.call("receive_goods", { number });
  expect(done.status).toBe("received");
  expect(done.receipts.map((receipt) => receipt.quantity)).toEqual([4, 6, 10]);
  expect(await position(company, krw)).toMatchObject(moved(10, 0));
  for (const tool of ["receive_goods", "update_purchase_order", "cancel_purchase_order"]) {
    expect(await company.refusal(tool, { number })).toContain("is received");
    expect(await company.refusal(tool, { number: "PO-000000" })).toContain("no purchase order");
  }
});

test("a plant starts to stock what it first receives", async ({ company }) => {
  const stocked = new Set(
    (await company.all("list_stock", { plant: "Gumi" })).map((row) => row.material),
  );
  const material = (await company.all("list_materials")).find(({ code }) => !stocked.has(code));
  const order = { plant: "Gumi", lines: [line(material)], place: true };
  const { number } = await company.call("create_purchase_order", order);
  await company.call("receive_goods", { number });
  expect(await position(company, material, "Gumi")).toMatchObject({ on_hand: 10, status: "ok" });
});

test("a suggestion goes when it is ordered, and returns when that is cancelled", async ({
  company,
}) => {
  const suggestions = () => company.all("list_reorder_suggestions", { plant });
  const [first, ...rest] = await suggestions();
  const lines = [{ material: first.material, quantity: first.quantity }];
  const { number } = await company.call("create_purchase_order", { plant, lines, place: true });
  expect(await suggestions()).toEqual(rest);
  await company.call("cancel_purchase_order", { number });
  expect(await suggestions()).toEqual([first, ...rest]);
});

test("a bulk change is made whole or not at all", async ({ company }) => {
  const low = () => company.all("list_stock", { plant, low_only: true });
  const before = await low();
  const changes = before.map(({ material }) => ({ material, plant, reorder_point: 0 }));
  for (const last of [changes[0], { ...changes[0], material: "999999" }]) {
    const refusal = await company.refusal("set_reorder_points", { changes: [...changes, last] });
    expect(refusal).toContain(`changes[${changes.length}]`);
  }
  expect(await low()).toEqual(before);
  const { items } = await company.call("set_reorder_points", { changes });
  expect(items).toMatchObject(before.map((row) => ({ before: row.reorder_point, after: 0 })));
  expect(await low()).toEqual([]);
});

test("a material changes supplier only with a price in the new currency", async ({ company }) => {
  const { usd, krw, steel } = await samples(company);
  const { code } = krw;
  const { number, amount } = await company.call("create_purchase_order", {
    plant,
    lines: [line(krw)],
  });
  expect(await company.refusal("update_material", { code, supplier: steel.supplier })).toContain(
    "sells steel",
  );
  const change = { code, supplier: usd.supplier };
  expect(await company.refusal("update_material", change)).toContain("give a price in USD");
  expect(await company.call("update_material", { ...change, price: 1.25 })).toMatchObject({
    ...change,
    price: 1.25,
    currency: "USD",
  });
  expect(await company.call("get_purchase_order", { number })).toMatchObject({
    amount,
    currency: "KRW",
  });
});
