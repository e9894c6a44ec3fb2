// Tables drawn with bars and rules: Markdown, psql, mysql, tabulate and box drawing.
import { tableOf } from "./cells.ts";
import { type Format, isBlank, type LineReader } from "./found.ts";

const bar = /(?<!\\)[|│┃║┆]/;
const maxHeaderLines = 3;
const rowCount = /^\((\d+) rows?\)$|^(\d+) rows? in set/;

export const isRule = (line = "") => /^[\s|+:=\u2500-\u257f-]+$/.test(line) && /[-=─━═]/.test(line);

export const readRuled: LineReader = (lines, at) => {
  const boxed = isRule(lines[at]) && /^\s*[+\u250c-\u2570]/.test(lines[at] ?? "");
  const top = boxed ? at + 1 : at;
  const first = lines[top] ?? "";
  const height = lines
    .slice(top, top + (boxed ? maxHeaderLines : 1) + 1)
    .findIndex((line) => isRule(line));
  if (height < 1 || isBlank(first)) return undefined;
  const rule = lines[top + height] ?? "";
  if (!bar.test(first)) return readColumn(lines, at);

  const framed = bar.test(first.trim().charAt(0));
  const format: Format = boxed || rule.includes("+") || !first.includes("|") ? "table" : "markdown";
  const header = cellsOf(first, framed, format);
  const joints = Array.from(rule.matchAll(/\+/g), ({ index }) => index);
  const asides = lines.slice(top + 1, top + height);
  const records: string[][] = [];
  let end = top + height + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (
      format === "table" &&
      isRule(line) &&
      /[+\u2500-\u257f]|--/.test(line) &&
      !line.includes("| ")
    )
      continue;
    if (!bar.test(line)) break;
    if (framed && !/[|│┃║]$/.test(line.trim())) return { broken: format };
    let cells = cellsOf(line, framed, format);
    if (cells.length > header.length) cells = cellsAt(line, joints, framed) ?? cells;
    const isFooter = boxed && cells.length === 1 && header.length > 1;
    const fits = framed ? cells.length <= header.length : cells.length === header.length;
    if (!fits || cells.every((cell) => /^(\.\.\.|…|·)$/.test(cell))) return { broken: format };
    if (isFooter) asides.push(...cells);
    else records.push(cells);
  }

  const count = countIn(lines[end]);
  const unclosed = boxed && !isRule(lines[end - 1]);
  // A line break in a cell leaves rows stranded below.
  const resumes = !isBlank(lines[end]) && bar.test(lines[end + 1] ?? "") && !isRule(lines[end + 2]);
  if (unclosed || resumes || (count ?? records.length) !== records.length)
    return { broken: format };
  if (records.length === 0 && count === undefined && !framed) return undefined;
  if (count !== undefined) end++;
  return { value: tableOf(header, records, "point"), format, end, asides };
};

function countIn(line = ""): number | undefined {
  const match = rowCount.exec(line.trim());
  return match ? Number(match[1] ?? match[2]) : undefined;
}

function cellsOf(line: string, framed: boolean, format: Format): string[] {
  const cells = line.split(bar).map((cell) => cell.trim());
  if (framed && cells[0] === "") cells.shift();
  if (framed) cells.pop();
  return format === "markdown" ? cells.map(withoutMarkup) : cells;
}

/** Splits where the rule has its joints, for a row with a bar inside a cell. */
function cellsAt(line: string, joints: number[], framed: boolean): string[] | undefined {
  if (joints.length === 0 || joints.some((joint) => line[joint] !== "|")) return undefined;
  const edges = framed ? joints : [-1, ...joints, line.length];
  return edges.slice(1).map((edge, index) => line.slice((edges[index] ?? 0) + 1, edge).trim());
}

export const withoutMarkup = (cell: string) =>
  cell
    .replace(/^\*\*([^*]+)\*\*$|^`([^`]+)`$/, "$1$2")
    .replaceAll("\\|", "|")
    .replace(/<br ?\/?>/g, "\n");

/** psql's table of one column, which only its row count tells from an underlined heading. */
const readColumn: LineReader = (lines, at) => {
  if (!lines[at]?.startsWith(" ") || !/^-+$/.test(lines[at + 1] ?? "")) return undefined;
  let end = at + 2;
  while (lines[end]?.startsWith(" ")) end++;
  const records = lines.slice(at + 2, end).map((line) => [line.trim()]);
  if (countIn(lines[end]) !== records.length) return undefined;
  const value = tableOf([(lines[at] ?? "").trim()], records, "point");
  return { value, format: "table", end: end + 1 };
};
