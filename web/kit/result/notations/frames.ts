// A pandas DataFrame as it prints: lines of one length, with each column flush right.
import { isFigure, tableOf } from "./cells.ts";
import { isBlank, isFence, type LineReader } from "./found.ts";

const maxWidth = 5000;
const widthOf = (line = "") => (line.length > maxWidth ? -1 : [...line].length);
const isEdge = (line: string | undefined) => isBlank(line) || isFence(line ?? "");

export const readFrame: LineReader = (lines, at) => {
  const first = lines[at] ?? "";
  const width = widthOf(first);
  if (!/\S +\S|^ {2,}\S/.test(first.slice(0, maxWidth)) || first.endsWith(" ")) return undefined;
  if (widthOf(lines[at - 1]) === width || widthOf(lines[at + 1]) !== width) return undefined;
  let end = at + 1;
  while (widthOf(lines[end]) === width) end++;
  if (!isEdge(lines[end])) return undefined;

  const [header = [], ...body] = lines.slice(at, end).map((line) => [...line]);
  // An index with a name has it on a line of its own.
  const indexName = body[0]?.at(-1) === " " ? body.shift()?.join("").trim() : undefined;
  const indexEnd = first.startsWith("  ") ? indexEndOf(header, body) : undefined;
  const ends = header.flatMap((char, column) => {
    const isEnd = (line: string[]) => line[column] !== " " && (line[column + 1] ?? " ") === " ";
    return char !== " " && isEnd(header) && body.every(isEnd) ? [column + 1] : [];
  });
  if (ends.at(-1) !== width || body.length < (indexEnd ? 1 : 2)) return undefined;

  const edges = [0, ...(indexEnd ? [indexEnd] : []), ...ends];
  const cellsOf = (line: string[]) =>
    edges.slice(1).map((edge, index) => line.slice(edges[index], edge).join("").trim());
  const names = cellsOf(header);
  const records = body.map(cellsOf);
  if (
    records.some(
      (cells) => cells.some((cell) => /^\.{2,3}$/.test(cell)) && /^\.+$/.test(cells[0] ?? ""),
    ) ||
    names.includes("...")
  ) {
    return { broken: "table" };
  }
  const hasFigures = names.some((_, index) =>
    records.every((cells) => isFigure(cells[index] ?? "")),
  );
  if (names.length < 2 || !hasFigures || names.some((name) => /[=;{}|]/.test(name)))
    return undefined;
  if (!indexEnd && names.some(isFigure)) return undefined;

  if (indexEnd) names[0] = indexName ?? "index";
  const counts = indexEnd && !indexName && records.every(([label], row) => label === String(row));
  const from = counts ? 1 : 0;
  const rows = records.map((cells) => cells.slice(from));
  return { value: tableOf(names.slice(from), rows, "point"), format: "table", end };
};

/** The index is flush left and under no heading. Unless it counts, two spaces follow it. */
function indexEndOf(header: string[], body: string[][]): number | undefined {
  if (body.some((line) => line[0] === " ")) return undefined;
  let counts = true;
  for (let column = 1; header[column] === " "; column++) {
    counts &&= body.every((line) => /[\d ]/.test(line[column - 1] ?? ""));
    const isGap = (line: string[]) => line[column] === " " && (counts || line[column + 1] === " ");
    if (body.every(isGap)) return column;
  }
  return undefined;
}
