// Exact totals. Amounts in different currencies or units are never added together.
import Big from "big.js";
import { JsonNumber, type JsonObject } from "../../../kit/json.ts";
import { rawText } from "../cells.ts";
import type { Column } from "./columns.ts";
import type { Aggregate } from "./layout.ts";
import { compareNumerals, isNumeral } from "./numerals.ts";

export interface Total {
  /** Undefined where a number's exponent is too large to write out. */
  value?: JsonNumber;
  /** The currency or unit, or empty. */
  unit: string;
  /** One of the rows that were added, which tells how to format the total. */
  row: JsonObject;
}

const maxExponent = 400;
/** An average has this many decimals more than its inputs. */
const averageDecimals = 2;

/** One total for each currency or unit among the rows. Empty cells do not count. */
export function totalsOf(rows: JsonObject[], column: Column, aggregate: Aggregate): Total[] {
  if (aggregate === "none") return [];
  const parts = new Map<string, { row: JsonObject; numerals: string[] }>();
  for (const row of rows) {
    const text = rawText(row.get(column.name));
    if (!isNumeral(text)) continue;
    const unit = column.unitColumn === undefined ? "" : rawText(row.get(column.unitColumn));
    if (!parts.get(unit)?.numerals.push(text)) parts.set(unit, { row, numerals: [text] });
  }
  return Array.from(parts, ([unit, { row, numerals }]) => {
    const text = aggregateOf(numerals, aggregate);
    return { unit, row, value: text === undefined ? undefined : new JsonNumber(text) };
  }).sort((a, b) => a.unit.localeCompare(b.unit));
}

function aggregateOf(numerals: string[], aggregate: Aggregate): string | undefined {
  if (aggregate === "least" || aggregate === "most") {
    const sign = aggregate === "most" ? 1 : -1;
    return numerals.reduce((best, next) => (sign * compareNumerals(next, best) > 0 ? next : best));
  }
  // Short whole numbers, the common case, add up exactly in a double.
  let whole = 0;
  let rest = new Big(0);
  let decimals = 0;
  for (const text of numerals) {
    if (/^-?\d{1,9}$/.test(text)) {
      whole += Number(text);
      continue;
    }
    const value = new Big(text);
    if (Math.abs(value.e) > maxExponent) return undefined;
    const written = /\.(\d+)$/.exec(text)?.[1]?.length ?? value.c.length - value.e - 1;
    decimals = Math.max(decimals, written);
    rest = rest.plus(value);
  }
  const sum = rest.plus(whole);
  if (aggregate === "sum") return sum.toFixed(decimals);
  const Precise = Big();
  Precise.DP = decimals + averageDecimals;
  const average = new Precise(sum.toFixed()).div(numerals.length);
  return average.toFixed(Math.max(decimals, average.c.length - average.e - 1));
}
