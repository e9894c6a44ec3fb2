// Columns lined up with spaces, as kubectl, docker, sqlite3 and tabulate print them.
import { isFigure, tableOf } from "./cells.ts";
import { isBlank, isFence, type LineReader } from "./found.ts";
import { isRule } from "./ruled.ts";

const byGaps = (line = "") => line.trim().split(/ {2,}/);
const startsOf = (line: string, cell: RegExp) =>
  Array.from(line.matchAll(cell), ({ index }) => index);

export const readAligned: LineReader = (lines, at) => {
  const first = lines[at] ?? "";
  const below = lines[at + 1] ?? "";
  const underlined = /^ *(-{2,} [- ]*|={2,} [= ]*)$/.test(below);
  if (!underlined && !isHeader(lines, at)) return undefined;
  const starts = underlined ? startsOf(below, /[-=]+/g) : startsOf(first, /\S+(?: \S+)*/g);
  const header = cellsOf(first, starts);
  if (starts.length < 2 || !header) return undefined;

  const records: string[][] = [];
  let end = underlined ? at + 2 : at + 1;
  for (; !isBlank(lines[end]) && !isFence(lines[end] ?? ""); end++) {
    const line = lines[end] ?? "";
    if (isRule(line)) continue;
    if (/^\(?\d+ rows?\b/.test(line)) break;
    // A last line with no gaps is a remark, unless it is too short to reach the second column.
    const isRemark = !line.includes("  ") && line.length > (starts[1] ?? 0);
    if (isRemark && !lines[end + 1]?.includes("  ")) break;
    const cells = cellsOf(line, starts);
    if (!cells) return { broken: "table" };
    records.push(cells);
  }
  return records.length > 0
    ? { value: tableOf(header, records, "point"), format: "table", end }
    : undefined;
};

/** With no rule below it, a header is in capitals, or is plain words over a column of figures. */
function isHeader(lines: string[], at: number): boolean {
  const line = lines[at] ?? "";
  if (!/^\p{L}[\p{L}\d()%/_ -]*$/u.test(line) || !line.includes("  ")) return false;
  const names = byGaps(line);
  const [first, second] = [byGaps(lines[at + 1]), byGaps(lines[at + 2])];
  if (first.length !== names.length || byGaps(lines[at - 1]).length === names.length) return false;
  if (/^[^\p{Ll}\p{Lo}]+$/u.test(line)) return true;
  const hasFigures = first.some((cell, index) => isFigure(cell) && isFigure(second[index] ?? ""));
  return hasFigures && !names.some(isFigure);
}

/**
 * By position where each cell starts under its heading. Else by the gaps, which suit wide
 * characters and figures that are flush right. Else by position, if that cuts no word.
 */
function cellsOf(line: string, starts: number[]): string[] | undefined {
  const past = starts.findIndex((start) => start >= line.length);
  const within = past < 0 ? starts : starts.slice(0, past);
  const cutsNoWord = within.slice(1).every((start) => line[start - 1] === " ");
  const placed = within.map((start, index) => line.slice(index && start, starts[index + 1]));
  const isFlush = cutsNoWord && placed.every((cell) => !cell.startsWith(" ") || isBlank(cell));
  const gapped = byGaps(line);
  if (!isFlush && gapped.length === starts.length) return gapped;
  return cutsNoWord ? placed.map((cell) => cell.trim()) : undefined;
}
