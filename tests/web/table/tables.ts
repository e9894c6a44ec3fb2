// Tables for tests, and what they hold as plain text.
import { localized } from "../../../web/kit/format/formatter.ts";
import { parseJson } from "../../../web/kit/json.ts";
import { listOf } from "../../../web/kit/result/listing.ts";
import { rawText } from "../../../web/screens/table/cells.ts";
import { Dataset } from "../../../web/screens/table/model/dataset.ts";
import { TableModel } from "../../../web/screens/table/model/table.ts";

/** Rows may be JSON text, for digits that a double would lose. */
export function datasetOf(
  rows,
  { locale = "en-US", timeZone = "Asia/Seoul", field = undefined } = {},
) {
  const items = parseJson(typeof rows === "string" ? rows : JSON.stringify(rows));
  const format = localized(locale, timeZone);
  return new Dataset(listOf("Rows", items, field), { format, locale, timeZone });
}

export const tableOf = (rows, layout = {}, options = {}) =>
  new TableModel(datasetOf(rows, options), layout);

export const column = (table, name) => table.arrangedRows().map((row) => rawText(row.get(name)));

export const orders = [
  { no: "007", plant: "Ulsan", amount: 0.1, currency: "USD", price: 2, due: "2026-01-31" },
  { no: "010", plant: "Busan", amount: 5000, currency: "KRW", price: 4, due: "2026-02-01" },
  { no: "7", plant: "Ulsan", amount: 0.2, currency: "USD", price: 9, due: "2026-02-15" },
  { no: "011", plant: null, amount: null, currency: "USD", price: 1, due: null },
  { no: "012", plant: "Ulsan", amount: 1200, currency: "KRW", price: 3, due: "2026-02-15" },
];
