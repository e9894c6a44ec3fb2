// Exported files, read back by other people's parsers.
import { expect, test } from "@playwright/test";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { fileOf } from "../../../web/screens/export/files.ts";
import { orders, tableOf } from "./tables.ts";

const about = { title: "Orders: 1/2", facts: [["Plant", "Ulsan"]] };
const contentOf = (format, table) => fileOf(format, table, about).content;
const csvRows = (table) => parse(contentOf("csv", table), { bom: true });
async function sheetsOf(table) {
  const sheets = await readWorkbook(Buffer.from(contentOf("xlsx", table)), { trim: false });
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data]));
}
const notes = (texts) => tableOf(texts.map((note, at) => ({ id: at, note })));
const plain = ["육각 볼트", 'a "b", c; d', "two\r\nlines", " padded ", "007", "-12.5", "<b>&amp;"];
const formulas = ["=1+1", "+82 2 555", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"];

test("CSV has a BOM, RFC 4180 quoting, and no text that a spreadsheet would run [B46]", () => {
  const table = notes([...plain, ...formulas]);
  expect(Buffer.from(contentOf("csv", table)).toString("hex")).toMatch(/^efbbbf.*0d0a$/);
  expect(csvRows(table).map(([, note]) => note)).toEqual([
    "Note",
    ...plain,
    ...formulas.map((text) => `'${text}`),
  ]);
  expect(csvRows(tableOf([{ "=1+1": -5 }]))).toEqual([["'=1+1"], ["-5"]]);
});

test("CSV and xlsx keep every digit [B43]", async () => {
  const table = tableOf('[{"id":9007199254740993,"qty":0.12345678901234567,"cost":1234.50}]');
  expect(csvRows(table)[1]).toEqual(["9007199254740993", "0.12345678901234567", "1234.50"]);
  const [rows] = Object.values(await sheetsOf(table));
  expect(rows[1]).toEqual(["9007199254740993", "0.12345678901234567", 1234.5]);
});

test("xlsx holds text as text, with no formula and no mark added [B46]", async () => {
  const table = notes([...plain, ...formulas]);
  const [rows] = Object.values(await sheetsOf(table));
  expect(rows.map(([, note]) => note)).toEqual(["Note", ...plain, ...formulas]);
  const xml = (table) => strFromU8(unzipSync(contentOf("xlsx", table))["xl/worksheets/sheet1.xml"]);
  expect(xml(table)).not.toMatch(/<f[ >]/);
  expect(xml(notes(["\x1b[0m _x0041_"]))).toContain("_x001B_[0m _x005F_x0041_");
});

test("xlsx has real dates and booleans, and times in the user's zone", async () => {
  const row = { due: "2026-03-01", at: "2026-03-01T03:00:00Z", seen: "2026-03-01 18:00:00" };
  const [rows] = Object.values(await sheetsOf(tableOf([{ ...row, old: "1899-01-01", ok: true }])));
  const times = ["00", "12", "18"].map((hour) => new Date(`2026-03-01T${hour}:00Z`));
  expect(rows[1]).toEqual([...times, "1899-01-01", true]);
});

test("a dash among amounts is text in xlsx", async () => {
  const [rows] = Object.values(await sheetsOf(tableOf([{ qty: 2 }, { qty: "-" }])));
  expect(rows).toEqual([["Qty"], [2], ["-"]]);
});

test("any text comes back from both files", async () => {
  const unit = fc.constantFrom(...`a가😀"',;\n\r\t <&>]=-0`);
  const samples = await fc.sample(fc.string({ unit }), { seed: 46, numRuns: 300 });
  const texts = samples.map((text) => `x${text}`);
  const [rows] = Object.values(await sheetsOf(notes(texts)));
  for (const read of [rows, csvRows(notes(texts))]) {
    expect(read.slice(1).map(([, note]) => note)).toEqual(texts);
  }
});

test("an export is the table as arranged, with its totals and conditions apart", async () => {
  const table = tableOf(orders, {
    filters: [{ column: "amount", test: "above", values: ["0.1"] }],
    sort: [{ column: "amount", descending: true }],
    columns: ["price", "due"].map((column) => ({ column, hidden: true })),
  });
  table.groupBy("plant");
  table.collapse(["Ulsan"]);
  const rows = [
    ["Plant", "No", "Amount", "Currency"],
    ["Busan", "010", 5000, "KRW"],
    ["Ulsan", "012", 1200, "KRW"],
    ["Ulsan", "7", 0.2, "USD"],
  ];
  expect(csvRows(table)).toEqual(rows.map((cells) => cells.map(String)));
  expect(await sheetsOf(table)).toEqual({
    "Orders  1 2": rows,
    Totals: [
      ["Plant", "Rows", "Amount (Sum)", "Unit"],
      ["Busan", 1, 5000, "KRW"],
      ["Ulsan", 2, 1200, "KRW"],
      ["Ulsan", null, 0.2, "USD"],
      ["Total", 3, 6200, "KRW"],
      ["Total", null, 0.2, "USD"],
    ],
    Conditions: [
      ["Query", "Orders: 1/2"],
      ["Plant", "Ulsan"],
      ["Filters", "Amount is above 0.1"],
      ["Grouped by", "Plant"],
      ["Sorted by", "Amount ↓"],
    ],
  });
});

test("a cell that Excel cannot hold is refused by name, and not cut", () => {
  expect(() => contentOf("xlsx", notes(["a", "b".repeat(32_768)]))).toThrow(/Cell B3 .* Use CSV/);
});
