import { isNumber } from "../../kit/json.ts";
import { rawText } from "../table/cells.ts";
import type { Cell, Sheet } from "./sheet.ts";

/** Text that a spreadsheet would run, in its full-width forms too. A negative number is none. */
const formula = /^(?!-\d+(\.\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;

function field(cell: Cell, needsQuotes: RegExp): string {
  const raw = rawText(cell);
  if (isNumber(cell)) return raw;
  const text = formula.test(raw) ? `'${raw}` : raw;
  return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180, with the byte order mark that makes Excel read UTF-8. */
export function csvOf({ columns, rows }: Sheet): string {
  // Excel splits on semicolons in much of Europe, so those are quoted too.
  const line = (cells: Cell[]) =>
    cells.map((cell) => field(cell, /[",;\t\r\n]|^\s|\s$/)).join(",") || '""';
  return `\ufeff${[columns.map(({ label }) => label), ...rows].map(line).join("\r\n")}\r\n`;
}

export const tsvOf = (rows: Cell[][]) =>
  rows.map((cells) => cells.map((cell) => field(cell, /^"|[\t\r\n]/)).join("\t")).join("\n");
