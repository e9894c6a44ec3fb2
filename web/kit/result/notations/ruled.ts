// Tables drawn with bars and rules: Markdown, psql, mysql, DuckDB, tabulate and box drawing.
import { tableOf } from "./cells.ts";
import { type Format, isBlank, type LineReader } from "./found.ts";

const asciiBar = /(?<!\\)\|/g;
const drawnBar = /[│┃║┆]/g;
const maxHeaderLines = 3;
const rowCount = /^\((\d+) rows?\)$|^(\d+) rows? in set/;
const textType = /^(varchar|string|str|text)$/i;
const otherType =
  /^(number|bool(ean)?|[iuf]\d+|u?(tiny|small|big|huge)?int(eger|\d+)?|(double|float|decimal|date|time|interval|uuid|blob|json|struct|list|map|enum).*|.*\[\]|-+)$/i;

export const isRule = (line = "") => /^[\s|+:=\u2500-\u257f-]+$/.test(line) && /[-=─━═]/.test(line);

interface Layout {
  format: Format;
  bar: RegExp;
  /** Whether each line starts and ends with a bar. */
  framed: boolean;
  /** Where the header has its bars. */
  joints: number[];
}

const barsIn = (line: string, bar: RegExp) => Array.from(line.matchAll(bar), ({ index }) => index);

export const readRuled: LineReader = (lines, at) => {
  const boxed = isRule(lines[at]) && /^\s*[+\u250c-\u2570]/.test(lines[at] ?? "");
  const top = boxed ? at + 1 : at;
  const first = lines[top] ?? "";
  const height = lines.slice(top, top + (boxed ? maxHeaderLines : 1) + 1).findIndex(isRule);
  if (height < 1 || isBlank(first)) return undefined;
  const bar = first.search(drawnBar) < 0 ? asciiBar : drawnBar;
  const joints = barsIn(first, bar);
  if (joints.length === 0) return readColumn(lines, at);

  const isMarkdown = !boxed && bar === asciiBar && !lines[top + height]?.includes("+");
  const format = isMarkdown ? "markdown" : "table";
  const framed = isBlank(first.slice(0, joints[0]));
  const layout: Layout = { format, bar, framed, joints };
  const { names, texts } = headerOf(
    lines.slice(top, top + height).map((line) => cellsOf(line, layout)),
  );
  const asides: string[] = [];
  const records: string[][] = [];
  let end = top + height + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    const isBorder = isRule(line) && /[+\u2500-\u257f]|--/.test(line) && !/[|│] /.test(line);
    if (!isMarkdown && isBorder) continue;
    const isSpacer = isBlank(line) && lines[end + 1]?.startsWith("|") && !isRule(lines[end + 2]);
    if (isMarkdown && isSpacer) continue;
    if (line.search(bar) < 0) break;
    if (framed && !/[|│┃║]$/.test(line.trim())) return { broken: format };
    const cells = cellsOf(line, layout);
    const isFooter = boxed && cells.length === 1 && names.length > 1;
    const fits = framed ? cells.length <= names.length : cells.length === names.length;
    if (!fits || cells.every((cell) => /^(\.\.\.|…|·)$/.test(cell))) return { broken: format };
    if (isFooter) asides.push(...cells);
    else records.push(cells);
  }

  const count = countIn(lines[end]);
  const unclosed = boxed && !isRule(lines[end - 1]);
  // A line break in a cell leaves rows stranded below.
  const resumes =
    !isBlank(lines[end]) && (lines[end + 1] ?? "").search(bar) >= 0 && !isRule(lines[end + 2]);
  if (unclosed || resumes || names.includes("…") || (count ?? records.length) !== records.length) {
    return { broken: format };
  }
  if (records.length === 0 && count === undefined && !framed) return undefined;
  if (count !== undefined) end++;
  return { value: tableOf(names, records, "point", texts), format, end, asides };
};

/** Further lines of a header go on with the names, or give the columns' types. */
function headerOf([first = [], ...below]: string[][]) {
  const isTypes = (cells: string[]) =>
    cells.every((cell) => textType.test(cell) || otherType.test(cell));
  const more = below.filter((cells) => !isTypes(cells));
  const names = first.map((name, index) =>
    [name, ...more.map((cells) => cells[index])].filter(Boolean).join(" "),
  );
  const types = below.findLast(isTypes) ?? [];
  return { names, texts: names.filter((_, index) => textType.test(types[index] ?? "")) };
}

function countIn(line = ""): number | undefined {
  const match = rowCount.exec(line.trim());
  return match ? Number(match[1] ?? match[2]) : undefined;
}

function cellsOf(line: string, { format, bar, framed, joints }: Layout): string[] {
  let bars = barsIn(line, bar);
  // With a bar inside a cell, those that line up with the header's are the real ones.
  if (bars.length > joints.length) {
    const all = new Set(bars);
    if (joints.every((joint) => all.has(joint))) bars = joints;
  }
  const edges = [-1, ...bars, line.length];
  const cells = edges.slice(1).map((edge, i) => line.slice((edges[i] ?? 0) + 1, edge).trim());
  if (framed && cells[0] === "") cells.shift();
  if (framed && cells.at(-1) === "") cells.pop();
  return format === "markdown" ? cells.map(withoutMarkup) : cells;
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
