import { spawnSync } from "node:child_process";
import { expect } from "@playwright/test";
import { faultsOf, noSpecification } from "../support/specification.ts";
import { demoServer, legacy, modern, test } from "./demo-company.ts";

async function useEveryTool(company) {
  const lists = company.tools.filter((tool) => tool.name.startsWith("list_"));
  for (const { name } of lists) expect((await company.call(name)).items).not.toEqual([]);
  await company.call("get_stock_summary");

  const [{ material, plant, quantity, supplier }] = await company.all("list_reorder_suggestions");
  await company.call("get_supplier", { code: supplier });
  await company.call("update_material", { code: material, lead_days: 3 });
  await company.call("set_reorder_points", { changes: [{ material, plant, reorder_point: 77 }] });
  await company.call("propose_reorder_points");
  const { proposed } = await company.call("propose_supplier_terms", { code: supplier });
  await company.call("set_supplier_terms", { code: supplier, terms: proposed });
  const { first_month, last_month, amount } = await company.call("forecast_spend", { plant });
  await company.call("approve_budget", { plant, first_month, last_month, amount });
  const lines = [{ material, quantity }];
  const { number } = await company.call("create_purchase_order", { plant, lines });
  await company.call("update_purchase_order", { number, place: true });
  await company.call("receive_goods", { number, lines: [{ material, quantity: 1 }] });
  await company.call("cancel_purchase_order", { number, reason: "중복 발주" });

  const order = await company.call("get_purchase_order", { number });
  expect(order).toMatchObject({ status: "cancelled", note: "Cancelled: 중복 발주" });
  const record = await company.call("get_material", { code: material });
  expect(record.lead_days).toBe(3);
  expect(record.stock).toContainEqual(expect.objectContaining({ plant, reorder_point: 77 }));
  expect([...company.called].sort()).toEqual(company.tools.map((tool) => tool.name).sort());
  return { order, record };
}

/** Checks a response against the specification's own schema. */
function specification(version) {
  const era = version === modern ? "modern" : "legacy";
  return (method, response) => expect(faultsOf(era, response, { method })).toEqual([]);
}

for (const version of [modern, legacy]) {
  for (const over of ["stdio", "HTTP"]) {
    test.describe(`${version} over ${over}`, () => {
      test("every tool works, and its writes outlive the process", async ({ demo }) => {
        const { order, record } = await useEveryTool(await demo.connect({ version, over }));
        await demo.stop();
        const again = await demo.connect({ version, over });
        expect(await again.call("get_purchase_order", { number: order.number })).toEqual(order);
        expect(await again.call("get_material", { code: record.code })).toEqual(record);
      });

      test("paging reaches every row of every list once", async ({ demo }) => {
        const company = await demo.connect({ version, over });
        for (const { name } of company.tools.filter((tool) => tool.name.startsWith("list_"))) {
          const whole = (await company.all(name)).map((row) => JSON.stringify(row));
          expect(new Set(whole).size).toBe(whole.length);
          const limit = Math.ceil(whole.length / 6);
          const paged = [];
          let cursor: string | undefined;
          do {
            const page = await company.call(name, { limit, cursor });
            expect(page.total).toBe(whole.length);
            expect(page.items).not.toHaveLength(0);
            paged.push(...page.items.map((row) => JSON.stringify(row)));
            cursor = page.next_cursor;
          } while (cursor);
          expect(paged, name).toEqual(whole);
        }
      });

      test("bad arguments are a tool error, and a bad name a protocol error", async ({ demo }) => {
        const company = await demo.connect({ version, over });
        expect(await company.refusal("list_stock", { plnt: "Ulsan" })).toContain("plnt");
        await expect(company.client.callTool({ name: "nope" })).rejects.toMatchObject({
          code: -32602,
        });
      });
    });
  }

  test.describe(`the schema of ${version}`, () => {
    test.skip(!!noSpecification, noSpecification);

    test("admits all that is sent over HTTP", async ({ demo }) => {
      const exchanges = [];
      const recording = async (url, init) => {
        const response = await fetch(url, init);
        const text = await response.clone().text();
        if (init.body && text) exchanges.push([JSON.parse(init.body).method, JSON.parse(text)]);
        return response;
      };
      const company = await demo.connect({ version, over: "HTTP", fetch: recording });
      await useEveryTool(company);
      await company.refusal("get_material", {});
      expect(exchanges.length).toBeGreaterThan(company.tools.length);
      const check = specification(version);
      for (const [method, response] of exchanges) check(method, response);
    });

    test("admits the results and errors that are sent over stdio", ({ demo }) => {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
      };
      const requests = [
        version === modern ? ["server/discover"] : ["initialize", { protocolVersion: version }],
        ["tools/list"],
        ["tools/call", { name: "list_stock" }],
        ["tools/call", { name: "get_material" }],
        ["tools/call", { name: "nope" }],
        ["nope"],
      ];
      const lines = requests.map(([method, params], id) =>
        JSON.stringify({
          jsonrpc: "2.0",
          id,
          method,
          params: { ...params, ...(version === modern && { _meta }) },
        }),
      );
      const input = [...lines, "not JSON"].join("\n");
      const { stdout, status } = spawnSync(demoServer, ["--data", demo.data], { input });
      expect(status).toBe(0);
      const responses = String(stdout)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      expect(responses.map(({ id }) => id).sort()).toEqual([...requests.keys(), undefined]);
      const check = specification(version);
      for (const response of responses) check(requests[response.id]?.[0], response);
    });
  });
}
