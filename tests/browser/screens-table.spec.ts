import { expect } from "@playwright/test";
import { structured, test, text } from "./screens-bare-host.ts";

const column = (screen, index) => screen.locator(`tbody td:nth-child(${index})`);
const numbered = (count) => Array.from({ length: count }, (_, n) => ({ id: n, name: `Part ${n}` }));

test("sorts exactly, both ways and back, with empty cells last", async ({ host }) => {
  const screen = await host.show(
    text('[{"id":9007199254740993},{"id":null},{"id":9007199254740992},{"id":-1},{"id":20}]'),
  );
  const header = screen.getByRole("columnheader", { name: "ID" });
  await header.getByRole("button").click();
  await expect(header).toHaveAttribute("aria-sort", "ascending");
  const [low, high] = ["9007199254740992", "9007199254740993"];
  await expect(screen.getByRole("cell")).toHaveText(["-1", "20", low, high, "—"]);
  await header.getByRole("button").press("Enter");
  await expect(screen.getByRole("cell")).toHaveText([high, low, "20", "-1", "—"]);
  await header.getByRole("button").press("Space");
  await expect(screen.getByRole("cell")).toHaveText([high, "—", low, "-1", "20"]);
});

test("sorts text, and writes numbers and dates, in the host's locale", async ({ host }) => {
  const rows = `[{"name":"Zange","mass":1234.50,"day":"2026-03-01","code":"007","year":2026},
                 {"name":"Öl","mass":12345678901234567890}, {"name":"apfel"}]`;
  const context = { locale: "de-DE", timeZone: "America/Los_Angeles" };
  const screen = await host.show(text(rows), { context });
  const first = screen.getByRole("row").nth(1).getByRole("cell");
  await expect(first).toHaveText(["Zange", "1.234,50", "01.03.2026", "007", "2026"]);
  await expect(first.nth(1)).toHaveCSS("text-align", "end");
  await expect(column(screen, 2).nth(1)).toHaveText("12.345.678.901.234.567.890");
  await screen.getByRole("button", { name: "Name" }).click();
  await expect(column(screen, 1)).toHaveText(["apfel", "Öl", "Zange"]);
});

test("keeps few of 50,000 rows in the page, under a header that stays", async ({ host, page }) => {
  const screen = await host.show(structured({ items: numbered(50_000) }));
  await expect(screen.getByRole("status")).toHaveText("50,000 rows");
  await expect(screen.getByRole("table")).toHaveAttribute("aria-rowcount", "50001");
  await expect(page.locator("iframe")).toHaveCSS("height", "640px");

  await screen.getByRole("row").nth(1).press("End");
  const last = screen.getByRole("row", { name: "Part 49999" });
  await expect(last).toBeFocused();
  await expect(last).toBeInViewport({ ratio: 0.9 });
  await expect(screen.getByRole("columnheader", { name: "Name" })).toBeInViewport();
  expect(await screen.getByRole("row").count()).toBeLessThan(60);

  await screen.getByRole("searchbox").fill("PART 4242");
  await expect(screen.getByRole("status")).toHaveText("15 of 50,000 rows");
  await expect(screen.getByRole("cell", { name: "Part 4242", exact: true })).toBeInViewport();
  await screen.getByRole("searchbox").fill("없음");
  await expect(screen.getByText("No row matches “없음”")).toBeVisible();
  await expect(screen.locator("main")).toHaveCSS("height", "640px");
  await screen.getByRole("searchbox").fill("");
  await expect(screen.getByRole("cell", { name: "Part 12", exact: true })).toBeInViewport();
});

test("does not cut short a wide number far down a narrow column", async ({ host }) => {
  const rows = numbered(500).map((row) => ({ ...row, note: "word ".repeat(90), quantity: 1 }));
  rows[499].quantity = -987_654_321_012.25;
  const screen = await host.show(structured({ rows }));
  await screen.getByRole("button", { name: "Quantity" }).click();
  const cell = screen.getByRole("cell", { name: "-987,654,321,012.25" });
  expect(await cell.evaluate((td) => td.scrollWidth - td.clientWidth)).toBe(0);
});

test("opens a row as a record, by keyboard too", async ({ host }) => {
  const rows = [
    { name: "Bolt", size: { length_mm: 40 } },
    { name: "Nut", size: { length_mm: 8 } },
  ];
  const screen = await host.show(structured({ rows }));
  const detail = screen.getByRole("complementary", { name: "Row detail" });
  await screen.getByRole("row", { name: "Bolt" }).press("Enter");
  await expect(detail.getByRole("definition")).toHaveText(["Bolt", "40"]);
  await screen.getByRole("row", { name: "Bolt" }).press("ArrowDown");
  await expect(detail.getByRole("definition")).toHaveText(["Nut", "8"]);
  await detail.getByRole("button", { name: "Close" }).press("Escape");
  await expect(detail).toBeHidden();
  await expect(screen.getByRole("row", { name: "Nut" })).toBeFocused();
});

test("uses the descriptor's titles and enums, and pads money", async ({ host }) => {
  const properties = { qty: { title: "On hand" }, state: { enum: ["on_hold", "free"] } };
  const screen = await host.show(
    structured(
      { rows: [{ qty: 1200, state: "on_hold", price: 3.5, currency: "USD" }] },
      { lists: ["rows"], output: { properties: { rows: { items: { properties } } } } },
    ),
  );
  await expect(screen.getByRole("columnheader").first()).toHaveText("On hand");
  await expect(screen.getByRole("cell")).toHaveText(["1,200", "On hold", "3.50", "USD"]);
});

const paged = (names, next_cursor) =>
  structured(
    { items: names.map((name) => ({ name })), total: 4, next_cursor },
    { lists: ["items"], paging: { tool: "find", argument: "cursor", next: "next_cursor" } },
  );

test("loads more with the same arguments, and says what a sort covers", async ({ host }) => {
  const screen = await host.show(paged(["d", "b"], "c1"), { input: { plant: "0100" } });
  await screen.getByRole("button", { name: "Name" }).click();
  await expect(screen.getByRole("note")).toHaveText(/sort covers only the 2 rows loaded/);

  host.answers = [{ ...text("Database is busy"), isError: true }, paged(["c", "a"])];
  await screen.getByRole("button", { name: "Load more" }).click();
  await expect(screen.getByRole("alert")).toContainText("Database is busy");
  await expect(screen.getByRole("cell")).toHaveText(["b", "d"]);

  await screen.getByRole("button", { name: "Load more" }).click();
  await expect(screen.getByRole("cell")).toHaveText(["a", "b", "c", "d"]);
  await expect(screen.getByRole("button", { name: "Load more" })).toBeHidden();
  await expect(screen.getByRole("note")).toBeHidden();
  const call = { name: "find", input: { plant: "0100", cursor: "c1" } };
  expect(host.calls).toEqual([call, call]);
});

test("does not add a page twice when the cursor stands still", async ({ host }) => {
  const screen = await host.show(paged(["a"], "c1"));
  host.answers = [paged(["a"], "c1")];
  await screen.getByRole("button", { name: "Load more" }).click();
  await expect(screen.getByRole("alert")).toContainText("same cursor");
  await expect(screen.getByRole("cell")).toHaveText(["a"]);
});

test("does not ask for more with an argument that may have been rounded", async ({ host }) => {
  const screen = await host.show(paged(["a"], "c1"), { input: { owner: 2 ** 53 } });
  await screen.getByRole("button", { name: "Load more" }).click();
  await expect(screen.getByRole("alert")).toContainText("too large");
  expect(host.calls).toEqual([]);
});

test("shares the frame between two long lists, with no scrollbar around them", async ({ host }) => {
  const context = { containerDimensions: { maxHeight: 500 } };
  const data = { entities: numbered(300), relations: numbered(300) };
  const screen = await host.show(structured(data), { context });
  for (const name of ["Entities", "Relations"]) {
    await expect(screen.getByRole("table", { name }).getByRole("row").nth(3)).toBeInViewport();
  }
  expect(await screen.locator("html").evaluate((html) => html.scrollHeight)).toBe(500);
});
