// Columns lined up with spaces, under dashes (sqlite3, tabulate) or capitals (kubectl, docker).
import { tableOf } from "./cells.ts";
import { isBlank, isFence, type LineReader } from "./found.ts";
import { isRule } from "./ruled.ts";

const byGaps = (line: string) => line.trim().split(/ {2,}/);
const startsOf = (line: string, cell: RegExp) =>
  Array.from(line.matchAll(cell), ({ index }) => index);

export const readAligned: LineReader = (lines, at) => {
  const first = lines[at] ?? "";
  const below = lines[at + 1] ?? "";
  const underlined = /^ *-{2,} [- ]*$/.test(below);
  if (!underlined && !/^[A-Z][A-Z\d()%/_ -]*$/.test(first)) return undefined;
  const starts = underlined ? startsOf(below, /-+/g) : startsOf(first, /\S+(?: \S+)*/g);
  const header = cellsOf(first, starts);
  if (starts.length < 2 || !header) return undefined;
  if (!underlined && byGaps(below).length !== starts.length) return undefined;

  const records: string[][] = [];
  let end = underlined ? at + 2 : at + 1;
  for (; !isBlank(lines[end]) && !isFence(lines[end] ?? ""); end++) {
    const line = lines[end] ?? "";
    if (isRule(line)) continue;
    if (/^\(?\d+ rows?\b/.test(line)) break;
    const cells = cellsOf(line, starts);
    if (!cells) return { broken: "table" };
    records.push(cells);
  }
  return records.length > 0
    ? { value: tableOf(header, records, "point"), format: "table", end }
    : undefined;
};

/** By the gaps, which suit wide characters too. Else by position, if that cuts no word. */
function cellsOf(line: string, starts: number[]): string[] | undefined {
  const cells = byGaps(line);
  if (cells.length === starts.length) return cells;
  const past = starts.findIndex((start) => start >= line.length);
  const within = past < 0 ? starts : starts.slice(0, past);
  if (within.slice(1).some((start) => line[start - 1] !== " ")) return undefined;
  return within.map((start, index) => line.slice(index && start, starts[index + 1]).trim());
}
