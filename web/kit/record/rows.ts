import { meaningOf } from "../format/numbers.ts";
import { isNumber, type JsonObject } from "../json.ts";

/** Every key of every row, in the order first met. */
export function keysOf(rows: JsonObject[]): Set<string> {
  const keys = new Set<string>();
  for (const row of rows) for (const key of row.keys()) keys.add(key);
  return keys;
}

/** Whether a column holds only numbers that count or measure, which line up on the right. */
export function holdsAmounts(rows: JsonObject[], key: string): boolean {
  const values = rows.map((row) => row.get(key) ?? null).filter((value) => value !== null);
  return values.length > 0 && values.every(isNumber) && meaningOf(key) !== "identifier";
}
