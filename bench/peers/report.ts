import type { Spread } from "./rounds.ts";

type Cell = string | number | Spread;

export interface Goal {
  what: string;
  measured: number;
  wanted: string;
  met: boolean;
}

export interface Report {
  title: string;
  /** The keys are the columns. */
  lines: Record<string, Cell>[];
  goals: Goal[];
}

const comparisons = {
  "at least": (measured: number, bound: number) => measured >= bound,
  "at most": (measured: number, bound: number) => measured <= bound,
  over: (measured: number, bound: number) => measured > bound,
  under: (measured: number, bound: number) => measured < bound,
};

export function goal(what: string, measured: number, is: keyof typeof comparisons, bound: number) {
  return { what, measured, wanted: `${is} ${bound}`, met: comparisons[is](measured, bound) };
}

function show(cell: Cell): string {
  if (typeof cell === "string") return cell;
  if (typeof cell === "object") return `${show(cell.median)} (${show(cell.min)}–${show(cell.max)})`;
  return cell.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function table(lines: Report["lines"]) {
  const columns = Object.keys(lines[0] ?? {});
  const row = (cells: Cell[]) => `| ${cells.map(show).join(" | ")} |\n`;
  const rows = lines.map((line) => row(Object.values(line)));
  return `${row(columns)}|${"-|".repeat(columns.length)}\n${rows.join("")}`;
}

export function markdown({ title, lines, goals }: Report) {
  const verdicts = goals.map(({ what, measured, wanted, met }) => ({
    Goal: what,
    Wanted: wanted,
    Measured: measured,
    Verdict: met ? "met" : "**missed**",
  }));
  return [`### ${title}\n`, ...[lines, verdicts].filter((some) => some.length).map(table)].join(
    "\n",
  );
}
