// Seeded: whatever is written in a notation is read back the same, or left as text.
import { inspect } from "node:util";
import { expect, test } from "@playwright/test";
import * as fc from "fast-check";
import { dump } from "js-yaml";
import { lines, shown, text } from "./shown.ts";

const check = (property, numRuns = 300) => fc.assert(property, { seed: 20260301, numRuns });
const textOf = (units: string[], maxLength = 8) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength });

const awkward = textOf([..."ab 0,;|\"'\\\n\t:#[]{}()<>-=é한😀", "null", "```"]);
/** Starts and ends with a letter, since tables pad their cells. */
const cellOf = (units: string[]) => textOf(units).map((inner) => `x${inner}z`);
const code = fc.nat(9999).map((number) => `0${number}`);
const tableOf = (name: fc.Arbitrary<string>) =>
  fc.array(fc.record({ code, name, qty: fc.integer() }), { minLength: 2, maxLength: 6 });
const prose = fc.constantFrom(
  "",
  "Query OK.",
  "Found some rows, as asked (see [1]):",
  "결과는 다음과 같습니다.",
  "It costs 1,200, or less; ask again.",
);

const names = ["code", "name", "qty"];
const cellsOf = (rows): string[][] => [names, ...rows.map((row) => Object.values(row).map(String))];
const delimited = (delimiter: string) => (rows) => {
  const quoted = (cell: string) =>
    /[",;|\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return lines(...cellsOf(rows).map((cells) => cells.map(quoted).join(delimiter)));
};
const python = (value: unknown) =>
  typeof value === "string"
    ? `'${value.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")}'`
    : String(value);
const markdown = (rows) => {
  const [header, ...body] = cellsOf(rows).map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  );
  return lines(header, "|---|---|--:|", ...body);
};
const dataFrame = (rows) => {
  const table = cellsOf(rows);
  const widths = names.map((_, at) => Math.max(...table.map((cells) => cells[at].length)) + 2);
  const line = (cells, row) =>
    (row ? row - 1 : " ") + cells.map((cell, at) => cell.padStart(widths[at])).join("");
  return lines(...table.map(line));
};

const inCsv = cellOf([..."a 0,;|\"'\n\t:[{é한"]);
const writers: Record<string, [fc.Arbitrary<string>, (rows) => string]> = {
  JSON: [awkward, (rows) => JSON.stringify(rows)],
  "indented JSON": [awkward, (rows) => JSON.stringify(rows, null, 1)],
  "JSON lines": [awkward, (rows) => lines(...rows.map((row) => JSON.stringify(row)))],
  Python: [
    awkward,
    (rows) => `[${rows.map((row) => `{${names.map((key) => `'${key}': ${python(row[key])}`)}}`)}]`,
  ],
  JavaScript: [awkward, (rows) => inspect(rows.map((row) => ({ ...row })))],
  YAML: [cellOf([..."a 0,\"'\n:[{é한"]), (rows) => dump(rows).trimEnd()],
  CSV: [inCsv, delimited(",")],
  tabs: [inCsv, delimited("\t")],
  semicolons: [inCsv, delimited(";")],
  Markdown: [cellOf([..."a 0,;|\"':[{-é한"]), markdown],
  pandas: [cellOf([..."a 0,'-é한"]), dataFrame],
};

for (const [name, [cell, write]] of Object.entries(writers)) {
  test(`${name} is read back exactly, between any prose`, async () => {
    await check(
      fc.property(tableOf(cell), prose, prose, (rows, before, after) => {
        const sample = `${before}\n\n${write(rows)}\n\n${after}`;
        expect(shown(sample).rows, sample).toBe(JSON.stringify(rows));
      }),
    );
  });

  test(`${name} that a host cut gives text, and never a shorter table`, async () => {
    await check(
      fc.property(tableOf(cell), fc.nat(), (rows, at) => {
        const whole = write(rows);
        const sample = `${whole.slice(0, at % whole.length)}\n\n[Output truncated]`;
        expect(shown(sample), sample).toMatchObject({ text: sample });
      }),
    );
  });
}

test("any JSON object is read as itself, in however many blocks", async () => {
  const object = fc.dictionary(
    fc.constantFrom("id", "2026", "a b", ""),
    fc.jsonValue({ maxDepth: 2 }),
    { minKeys: 2 },
  );
  await check(
    fc.property(object, fc.nat(), (data, at) => {
      const json = JSON.stringify(data);
      const cut = at % json.length;
      expect(shown(text(json.slice(0, cut), json.slice(cut)))).toEqual(shown(json));
      expect(shown(json)).toEqual(shown({ content: [], structuredContent: data }));
    }),
  );
});

test("no text throws, and only written brackets or a header give an empty table", async () => {
  const pieces = [
    ..."[]{}(),;|:\"'\\\n\n\n\t -=+#1a",
    "  ",
    "a: ",
    "---",
    "a,b\n",
    "| a |\n",
    "[FILE] ",
  ];
  await check(
    fc.property(textOf(pieces, 40), (sample) => {
      if (shown(sample).rows === "[]") expect(sample).toMatch(/\[\s*\]|\|/);
    }),
    5000,
  );
});

// At this size, a reader that went over the text once for each line would never finish.
test("gets through large texts that nearly are data", () => {
  const units = [
    "[",
    '["',
    "{a:",
    "A(a=\n",
    'a,"\n',
    "a: \n",
    "a:\n b: [\n\n",
    "|",
    "-",
    " ",
    "<",
    "\\",
  ];
  for (const unit of units) {
    const sample = unit.repeat(300_000 / unit.length);
    expect(shown(sample).rows, JSON.stringify(unit)).toBeUndefined();
  }
  const wide = lines(`|a${"|".repeat(100_000)}`, "|-|", ...Array(50_000).fill("|1|"));
  expect(JSON.parse(shown(wide).rows)).toHaveLength(50_000);
});
