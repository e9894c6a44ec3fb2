// CSV and its kin. Unlike a CSV library, this has to find where the table starts and ends.
import { type DecimalMark, isFigure, tableOf } from "./cells.ts";
import { type Format, isBlank, isFence, type LineReader } from "./found.ts";

interface Dialect {
  delimiter: string;
  format: Format;
  mark: DecimalMark;
}

interface Fields {
  cells: string[];
  /** The line after the record. */
  end: number;
  /** Whether a space follows every comma or semicolon, as in a sentence. */
  spaced: boolean;
  /** Whether a quote was opened and never closed. */
  cut?: boolean;
}

const dialects: Dialect[] = [
  { delimiter: "\t", format: "tsv", mark: "either" },
  { delimiter: ";", format: "semicolons", mark: "comma likely" },
  { delimiter: "|", format: "pipes", mark: "either" },
  { delimiter: ",", format: "csv", mark: "point" },
];
const maxHeaderLength = 20_000;
/** The most lines of prose that a table goes on after. */
const maxGap = 3;

export const readDelimited: LineReader = (lines, at) => {
  const line = lines[at] ?? "";
  if (line.length > maxHeaderLength || /^\s*(#\s|\/\/|[-*] )/.test(line)) return undefined;
  const [best] = dialects
    .filter(({ delimiter }) => line.includes(delimiter))
    .map((dialect) => ({ dialect, header: fieldsAt(lines, at, dialect.delimiter) }))
    .filter(({ dialect, header }) => startsTable(lines, at, header, dialect.delimiter))
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  return best && readRows(lines, best.header, best.dialect);
};

/** The record that starts at line `at`. A quoted cell may run over several lines. */
function fieldsAt(lines: string[], at: number, delimiter: string): Fields {
  const cells: string[] = [];
  let spaced = delimiter === "," || delimiter === ";";
  let row = at;
  let from = 0;
  for (;;) {
    let line = lines[row] ?? "";
    const padded = line[from] === " ";
    if (cells.length > 0 && !padded && from < line.length) spaced = false;
    const quote = padded ? from + 1 : from;
    const quoted = line[quote] === '"' ? quotedAt(lines, row, quote + 1, delimiter) : undefined;
    if (quoted === "unclosed") return { cells, end: row + 1, spaced: false, cut: true };
    if (quoted) [row, from, line] = [quoted.row, quoted.end, lines[quoted.row] ?? ""];
    const next = line.indexOf(delimiter, from);
    cells.push(quoted ? quoted.cell : line.slice(from, next < 0 ? undefined : next).trim());
    if (next < 0) return { cells, end: row + 1, spaced: spaced && line.includes(`${delimiter} `) };
    from = next + 1;
  }
}

/** Undefined where the quotes are part of the cell, as in `"Big" bolt`. */
function quotedAt(lines: string[], firstRow: number, start: number, delimiter: string) {
  let cell = "";
  for (let row = firstRow, from = start; row < lines.length; ) {
    const line = lines[row] ?? "";
    const quote = line.indexOf('"', from);
    if (quote < 0) {
      cell += `${line.slice(from)}\n`;
      [row, from] = [row + 1, 0];
    } else if (line[quote + 1] === '"') {
      cell += line.slice(from, quote + 1);
      from = quote + 2;
    } else {
      let end = quote + 1;
      while (line[end] === " ") end++;
      if (end < line.length && line[end] !== delimiter) return undefined;
      return { cell: cell + line.slice(from, quote), row, end };
    }
  }
  return "unclosed";
}

const period = /^(19|20)\d\d([-/.]\d\d?){0,2}$/;
const endsSentence = ({ cells }: Pick<Fields, "cells">) =>
  /\s.*[.!?:]$/.test((cells.at(-1) ?? "").slice(-60));
const filled = (cells: string[]) => cells.filter(Boolean).length;

function isName(cell: string, maxWords: number): boolean {
  if (cell.length > 80 || cell.split(" ").length > maxWords) return false;
  const opened = cell.split(/[([]/).length;
  return opened === cell.split(/[)\]]/).length && !/[{}=]|: |:\/\/|[!:]$/.test(cell);
}

function isHeader({ cells, spaced }: Fields, below: string[] = []): boolean {
  const isLabel = (cell: string, index: number) =>
    isFigure(cell)
      ? period.test(cell) && !period.test(below[index] ?? "2000")
      : isName(cell, spaced ? 3 : 8);
  return filled(cells) >= 2 && cells.every(isLabel);
}

function nextFilled(lines: string[], from: number): number {
  let at = from;
  while (at < lines.length && isBlank(lines[at])) at++;
  return at;
}

function startsTable(lines: string[], at: number, header: Fields, delimiter: string): boolean {
  if (header.cut || /(^|\s)\d{1,3},\d{3}\b/.test(lines[at] ?? "")) return false;
  const width = header.cells.length;
  const first = fieldsAt(lines, nextFilled(lines, header.end), delimiter);
  const fits = (row: Fields) => row.cells.length === width && row.spaced === header.spaced;
  if (!isHeader(header, first.cells) || !(fits(first) || first.cut)) return false;

  // Below a line of the same kind, this one is a row of a table whose start was not understood.
  const above = fieldsAt([lines[at - 1] ?? ""], 0, delimiter);
  if (above.spaced === header.spaced && filled(above.cells) >= Math.max(2, width - 1)) return false;
  if (!header.spaced) return true;

  // Sentences have commas too, but no column of figures.
  const second = fieldsAt(lines, first.end, delimiter);
  const hasFigures = first.cells.some(
    (cell, i) => isFigure(cell) && isFigure(second.cells[i] ?? ""),
  );
  return second.cells.length === width && hasFigures && !endsSentence(header);
}

/** A sentence may have as many commas as a row. It has no figures where the row above does. */
function isRemark(row: Fields, above: string[] | undefined, adjoins: boolean): boolean {
  if (!above) return false;
  const isSentence = endsSentence(row) && !endsSentence({ cells: above });
  const breaksColumn = above.some(
    (cell, index) => isFigure(cell) && /\p{L}.* /u.test(row.cells[index]?.slice(0, 80) ?? ""),
  );
  if (breaksColumn && (isSentence || /^[\p{L} ]{1,40}: /u.test(row.cells[0] ?? ""))) return true;
  const isUneven = row.spaced && row.cells.length !== above.length;
  return isSentence && (isUneven || (!adjoins && !above.some(isFigure)));
}

function readRows(lines: string[], header: Fields, { delimiter, format, mark }: Dialect) {
  const width = header.cells.length;
  const records: string[][] = [];
  const asides: string[] = [];
  const isWhole = (at: number) =>
    isBlank(lines[at]) || fieldsAt(lines, at, delimiter).cells.length === width;
  let gap: string[] = [];
  let end = header.end;
  for (let at = nextFilled(lines, end); at < lines.length && gap.length <= maxGap; ) {
    const line = lines[at] ?? "";
    const row = fieldsAt(lines, at, delimiter);
    const adjoins = at === end;
    // Trimming a line takes its last tabs with it. A line break in a cell leaves two short lines.
    const isTrimmed =
      delimiter === "\t" && row.cells.length > 1 && row.cells.length < width && isWhole(row.end);
    const fits = (row.cells.length === width || isTrimmed) && !row.cut;
    const isProse =
      row.cells.length < 2 ||
      isRemark(row, records.at(-1), adjoins) ||
      (row.spaced && !header.spaced && !(fits && row.cells.some(isFigure)));

    if (row.cut && (adjoins || row.cells.length > 0)) return { broken: format };
    if (isProse) {
      // A lone word straight after the rows is most likely the start of one more.
      if (adjoins && /^[\p{L}\d"][^\s.!]*$/u.test(line) && !isFence(line))
        return { broken: format };
      gap.push(line);
    } else if (row.cells.every((cell, index) => cell === header.cells[index]) && fits) {
      if (gap.length > 0) break;
      end = row.end;
    } else if (!adjoins && (gap.length > 0 || !fits) && isHeader(row)) {
      break;
    } else if (!fits || (gap.length > 0 && !isBlank(lines[end]))) {
      if (adjoins || fits || gap.length === 0) return { broken: format };
      break;
    } else {
      if (filled(row.cells) > 0) records.push(row.cells);
      asides.push(...gap);
      gap = [];
      end = row.end;
    }
    at = nextFilled(lines, row.end);
  }
  if (records.length === 0) return { broken: format };
  return { value: tableOf(header.cells, records, mark), format, end, asides };
}
