import Big from "big.js";
import { locale } from "../i18n.ts";
import { isNumber, isScalar, type Json } from "../json.ts";

/** Every value within, as it is written. */
export const textIn = (value: Json): string =>
  isScalar(value) ? String(value ?? "") : Array.from(value.values(), textIn).join("\n");

/** The indexes of a column's cells, sorted: numbers, then text. Blank cells are always last. */
export function orderOf(cells: Json[], descending: boolean): number[] {
  const collator = new Intl.Collator(locale.peek(), { numeric: true });
  const keys = cells.map((cell, index) => ({
    index,
    text: textIn(cell),
    number: isNumber(cell) ? new Big(cell.value) : undefined,
  }));
  const compare = (one: (typeof keys)[number], other: typeof one) =>
    one.number && other.number
      ? one.number.cmp(other.number)
      : Number(!one.number) - Number(!other.number) || collator.compare(one.text, other.text);
  return keys
    .sort((a, b) => Number(!a.text) - Number(!b.text) || compare(a, b) * (descending ? -1 : 1))
    .map(({ index }) => index);
}
