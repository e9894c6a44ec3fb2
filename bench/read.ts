// Measures how long the screens take to read a result's text, beside parsers that are told the format.
// Usage, with Node 22: node --experimental-transform-types bench/read.ts
import { parse as parseCsv } from "csv-parse/sync";
import { dump, load } from "js-yaml";
import { parse as parseLossless } from "lossless-json";
import { listingOf } from "../web/kit/result/listing.ts";
import { readResult } from "../web/kit/result/read.ts";

type Row = Record<string, string | number>;

const rounds = 3;
const rowOf = (index: number): Row => ({
  code: String(index).padStart(7, "0"),
  name: `Hex bolt M${index % 24}`,
  qty: index % 977,
  price: (index % 10_000) / 100,
  due: `2026-03-${10 + (index % 19)}`,
});
const linesOf = (rows: Row[], between: string) =>
  [Object.keys(rowOf(0)), ...rows.map(Object.values)].map((cells) => cells.join(between));

const formats: Record<string, { write(rows: Row[]): string; peer?(text: string): unknown }> = {
  "JSON (lossless-json)": { write: (rows) => JSON.stringify(rows), peer: parseLossless },
  "CSV (csv-parse)": {
    write: (rows) => linesOf(rows, ",").join("\n"),
    peer: (text) => parseCsv(text, { columns: true }),
  },
  "YAML (js-yaml)": { write: dump, peer: load },
  Python: { write: (rows) => JSON.stringify(rows).replaceAll('"', "'") },
  Markdown: { write: (rows) => linesOf(rows, " | ").toSpliced(1, 0, "-|-|-|-|-").join("\n") },
};

/** The least processor time of several rounds, in milliseconds. */
function timed(run: () => unknown): number {
  const times = Array.from({ length: rounds }, () => {
    const before = process.cpuUsage();
    run();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.round(Math.min(...times));
}

function read(text: string, expected: number) {
  const { data = null } = readResult({ content: [{ type: "text", text }] });
  const count = listingOf(data, "query")?.lists[0]?.rows.length;
  if (count !== expected) throw new Error(`Read ${count} rows of ${expected}.`);
}

const results = Object.entries(formats).map(([format, { write, peer }]) => {
  const textOf = (length: number) => write(Array.from({ length }, (_, index) => rowOf(index)));
  const [small, large] = [textOf(10_000), textOf(100_000)];
  return {
    format,
    "10,000 rows": timed(() => read(small, 10_000)),
    "100,000 rows": timed(() => read(large, 100_000)),
    "peer, 100,000 rows": peer && timed(() => peer(large)),
  };
});
console.table(results);
