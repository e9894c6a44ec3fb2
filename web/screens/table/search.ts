import type { Field } from "../../kit/field.ts";
import { type Formatter, verbatim } from "../../kit/format/formatter.ts";
import type { JsonObject } from "../../kit/json.ts";
import { cellText, placeOf } from "./cells.ts";

const fold = (text: string) => text.normalize("NFKC").toLowerCase();

/** Keeps the rows that hold every word of a query, as shown or as the server wrote it. */
export function searcher(format: Formatter, field?: Field) {
  const texts = new WeakMap<JsonObject, string>();
  const textOf = (row: JsonObject) => {
    let text = texts.get(row);
    if (text === undefined) {
      const cells = Array.from(row, ([name, value]) => {
        const place = placeOf(row, name, field);
        return `${cellText(value, place, format)}\n${cellText(value, place, verbatim)}`;
      });
      text = fold(cells.join("\n"));
      texts.set(row, text);
    }
    return text;
  };
  return (rows: JsonObject[], query: string) => {
    const terms = fold(query).split(/\s+/).filter(Boolean);
    return rows.filter((row) => terms.every((term) => textOf(row).includes(term)));
  };
}
