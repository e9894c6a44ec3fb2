import type { JsonObject } from "../../../kit/json.ts";

/**
 * A column's distinct values. Sorting, filtering and grouping judge each of them once, and then
 * only look numbers up for the rows.
 */
export interface Values {
  texts: string[];
  /** For each text, the first row that holds it. */
  firsts: JsonObject[];
  /** For each row, the index of its text. */
  codes: Uint32Array;
}

export function valuesOf(rows: JsonObject[], textOf: (row: JsonObject) => string): Values {
  const known = new Map<string, number>();
  const values: Values = { texts: [], firsts: [], codes: new Uint32Array(rows.length) };
  rows.forEach((row, index) => {
    const text = textOf(row);
    let code = known.get(text);
    if (code === undefined) {
      code = values.texts.push(text) - 1;
      values.firsts.push(row);
      known.set(text, code);
    }
    values.codes[index] = code;
  });
  return values;
}

/** The given rows, by the index of their text. */
export function split({ codes }: Values, indexes: number[]): Map<number, number[]> {
  const parts = new Map<number, number[]>();
  for (const index of indexes) {
    const code = codes[index] ?? 0;
    if (!parts.get(code)?.push(index)) parts.set(code, [index]);
  }
  return parts;
}
