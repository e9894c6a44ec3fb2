// TOON's tables: `orders[2]{id,total}:` over one indented line for each row.
import { isNumber as isNumeral } from "lossless-json";
import { type Json, JsonNumber } from "../../json.ts";
import { columnNames } from "./cells.ts";
import type { LineReader } from "./found.ts";
import { wholeLiteral } from "./literal.ts";

const header = /^ *[\w.]*\[#?(\d{1,9})([\t|]?)\]\{([^{}]+)\}:$/;

export const readToon: LineReader = (lines, at) => {
  const [, count, mark, fields] = header.exec(lines[at] ?? "") ?? [];
  if (!count || !fields) return undefined;
  const delimiter = mark || ",";
  const names = columnNames(cellsOf(fields, delimiter).map(String));
  const end = at + 1 + Number(count);
  const records = lines.slice(at + 1, end).map((line) => cellsOf(line.trim(), delimiter));
  const isWhole = end <= lines.length && records.every(({ length }) => length === names.length);
  if (!isWhole) return { broken: "table" };
  const rows = records.map((cells) => new Map(cells.map((cell, i) => [names[i] ?? "", cell])));
  return { value: rows, format: "table", end };
};

function cellsOf(line: string, delimiter: string): Json[] {
  const cell = new RegExp(`(?:^|[${delimiter}])("(?:[^"\\\\]|\\\\.)*"|[^${delimiter}]*)`, "gy");
  return Array.from(line.matchAll(cell), ([, text = ""]) => {
    if (isNumeral(text)) return new JsonNumber(text);
    const literal = /^("|(true|false|null)$)/.test(text) ? wholeLiteral(text) : undefined;
    return literal === undefined ? text : literal;
  });
}
