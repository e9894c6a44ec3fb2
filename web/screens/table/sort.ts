import { compareNumber } from "lossless-json";
import { timeOf } from "../../kit/format/dates.ts";
import { verbatim } from "../../kit/format/formatter.ts";
import type { Json, JsonObject } from "../../kit/json.ts";
import { cellText } from "./cells.ts";

export interface Sort {
  column: string;
  direction: "ascending" | "descending";
}

/** A header's clicks go through ascending, descending and the server's own order. */
export function nextSort(sort: Sort | undefined, column: string): Sort | undefined {
  if (sort?.column !== column) return { column, direction: "ascending" };
  return sort.direction === "ascending" ? { column, direction: "descending" } : undefined;
}

/** In a mixed column, numbers come before dates, and dates before text. */
const ranks = { number: 0, date: 1, text: 2 };
const numeral = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;

interface Key {
  row: JsonObject;
  rank: number;
  /** Settles most comparisons without a look at the digits. */
  rough: number;
  text: string;
}

function keyOf(row: JsonObject, value: Json | undefined): Key {
  const text = cellText(value, { name: "" }, verbatim);
  if (numeral.test(text)) return { row, rank: ranks.number, rough: Number(text), text };
  const time = timeOf(text);
  return { row, rank: time === undefined ? ranks.text : ranks.date, rough: time ?? 0, text };
}

/** Stable, exact for numbers of any size, and with empty cells last in both directions. */
export function sortRows(rows: JsonObject[], sort: Sort | undefined, locale?: string) {
  if (!sort) return rows;
  const collator = new Intl.Collator(locale, { numeric: true });
  const compare = (a: Key, b: Key) =>
    a.rank - b.rank ||
    a.rough - b.rough ||
    (a.rank === ranks.number ? compareNumber(a.text, b.text) : collator.compare(a.text, b.text));
  const sign = sort.direction === "ascending" ? 1 : -1;

  const keys = rows.map((row) => keyOf(row, row.get(sort.column)));
  const filled = keys.filter((key) => key.text !== "").sort((a, b) => sign * compare(a, b));
  return filled.concat(keys.filter((key) => key.text === "")).map((key) => key.row);
}
