// Turns cells of text into rows of values. A column changes type only if all of it can.
import { type Json, JsonNumber, type JsonObject } from "../../json.ts";
import { phraseOf } from "../../labels.ts";

/** Which mark the source puts before decimals. Where it is not sure, a cell has to show it. */
export type DecimalMark = "point" | "comma" | "either" | "comma likely";

const withPoint = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?(?:e[+-]\d+)?$/i;
const withComma = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})+)(?:,\d+)?$/;
const surelyComma = /^-?[\d.]+,(\d\d?|\d{4,})$/;
const nothing = /^(NULL|null|None|nil|NaT|<NA>|\\N)$/;
/** Stands for a missing figure, and is shown as written. */
export const placeholder = /^(-|–|—|n\/a|NaN)$/i;
const code = /(^| )(code|zip|postcode|phone|tel|sku|version|isbn|ean|barcode)$|(코드|번호)$/;
const printedDate = /^\w{3} \w{3} \d\d \d{4} \d\d:\d\d:\d\d GMT[+-]\d{4}( \([^()]*\))?$/;

/** Whether a cell is a figure of some kind: a number, an amount, a date or a time. */
export const isFigure = (cell: string) => /^[-+($€£₩]?\d[\d.,:/ TZ+-]*[%)]?$/.test(cell);

/** A name for each column, none of them empty or used twice. */
export function columnNames(header: string[]): string[] {
  const taken = new Set<string>();
  return header.map((cell, index) => {
    let name = cell || `column ${index + 1}`;
    while (taken.has(name)) name += ` (${index + 1})`;
    taken.add(name);
    return name;
  });
}

/**
 * No record may be longer than the header. A column with no name and no cells is left out.
 * `texts` names the columns that are known to hold text.
 */
export function tableOf(
  header: string[],
  records: string[][],
  mark: DecimalMark,
  texts?: string[],
): JsonObject[] {
  const names = columnNames(header);
  const kept = header.map(Boolean);
  for (const record of records) {
    for (const [index, cell] of record.entries()) kept[index] ||= cell !== "";
  }
  const rows = records.map((record) => {
    const row: JsonObject = new Map();
    for (const [index, cell] of record.entries())
      if (kept[index]) row.set(names[index] ?? "", cell);
    return row;
  });
  return typed(rows, mark, texts);
}

/** Gives the text cells of these rows their types, in place. */
export function typed(rows: JsonObject[], mark: DecimalMark, texts: string[] = []): JsonObject[] {
  const columns = new Map<string, string[]>();
  for (const row of rows) {
    for (const [name, cell] of row) {
      if (typeof cell !== "string") continue;
      if (!columns.has(name)) columns.set(name, []);
      columns.get(name)?.push(cell.trim());
    }
  }
  for (const name of texts) columns.delete(name);
  const showsComma = (cells: string[]) => cells.some((cell) => surelyComma.test(cell));
  const known = mark === "comma likely" && [...columns.values()].some(showsComma) ? "comma" : mark;
  const readers = new Map(
    [...columns].map(([name, cells]) => [name, readerOf(name, cells, known)]),
  );
  for (const row of rows) {
    for (const [name, cell] of row) {
      if (typeof cell !== "string") continue;
      const read = readers.get(name);
      const bare = cell.trim();
      if (cell === "" || (read && (bare === "" || nothing.test(bare)))) row.set(name, null);
      else if (read && !placeholder.test(bare)) row.set(name, read(bare));
    }
  }
  return rows;
}

/** Undefined for a column that stays text. */
function readerOf(name: string, all: string[], mark: DecimalMark) {
  const cells = all.filter((cell) => cell && !nothing.test(cell) && !placeholder.test(cell));
  const are = (pattern: RegExp) => cells.length > 0 && cells.every((cell) => pattern.test(cell));
  if (are(/^(true|false)$/i)) return (cell: string): Json => /^t/i.test(cell);
  if (are(printedDate)) return (cell: string): Json => new Date(cell).toJSON() ?? cell;
  if (are(/^\d{4}-\d\d-\d\d/)) return (cell: string): Json => cell;
  if (code.test(phraseOf(name))) return undefined;

  const figures = cells.map(signed);
  const point = figures.length > 0 && figures.every((cell) => withPoint.test(cell));
  const comma =
    mark !== "point" && figures.length > 0 && figures.every((cell) => withComma.test(cell));
  const unclear = mark === "comma likely" ? /[.,]/ : /,/;
  if (comma && (!point || mark === "comma")) {
    return (cell: string): Json =>
      new JsonNumber(signed(cell).replace(/[.\s]/g, "").replace(",", "."));
  }
  if (!point || (comma && cells.some((cell) => unclear.test(cell)))) return undefined;
  return (cell: string): Json => new JsonNumber(signed(cell).replaceAll(",", ""));
}

/** SAP writes the minus last, and typeset text has a sign of its own for it. */
const signed = (cell: string) =>
  cell.endsWith("-") ? `-${cell.slice(0, -1)}` : cell.replace("\u2212", "-");
