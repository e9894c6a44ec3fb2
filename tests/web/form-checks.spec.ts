import { expect, test } from "@playwright/test";
import { parseCells, plainNumber } from "../../web/kit/form/cells.ts";
import { pasteRows } from "../../web/kit/form/paste.ts";
import { problemsIn } from "../../web/kit/form/refusal.ts";
import { shapeOf } from "../../web/kit/form/shape.ts";
import { FormState } from "../../web/kit/form/state.ts";
import { jsonText, Typed } from "../../web/kit/form/value.ts";
import { locale } from "../../web/kit/i18n.ts";
import { fromPlain } from "../../web/kit/json.ts";
import {
  argumentsFor,
  generatedSchemas,
  randomFrom,
  validatorOf,
} from "../support/forms/schemas.ts";

test.afterEach(() => {
  locale.value = "en-US";
});

const holding = (schema: object, args) =>
  new FormState(JSON.stringify(schema), () => fromPlain(args));

/** What a form says against one value of one field. */
function faults(schema: object | string, value) {
  const json = typeof schema === "string" ? schema : JSON.stringify(schema);
  const form = new FormState(`{"properties":{"it":${json}}}`, () => new Map([["it", value]]));
  form.submit();
  return form.problems.value.map(({ path, message }) => `${path}: ${message}`);
}
const number = (text: string) => new Typed("number", text);

/** The arguments with one value replaced or removed. */
function spoiled(value, pick) {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  const junk = [null, "", "x", "far too long", "2026-02-30", -1, 0.5, 1000, true, [], {}];
  if (keys.length === 0) return pick(junk);
  const key = pick(keys);
  const copy = structuredClone(value);
  if (!Array.isArray(copy) && pick([true, false, false])) delete copy[key];
  else copy[key] = pick([true, false, false]) ? pick(junk) : spoiled(value[key], pick);
  return copy;
}

test("a form sends nothing that ajv refuses, and refuses nothing that ajv accepts", async () => {
  const pick = await randomFrom(3);
  const counts = { valid: 0, invalid: 0 };
  const wrong = [];
  for (const schema of await generatedSchemas(300, 3)) {
    const isValid = validatorOf(schema);
    for (let round = 0; round < 10; round++) {
      const good = argumentsFor(schema, pick, 3);
      const args = round === 0 || !Object.keys(good).length ? good : spoiled(good, pick);
      const sent = holding(schema, args).submit();
      const isRight = isValid(args)
        ? sent === JSON.stringify(args)
        : !sent || isValid(JSON.parse(sent));
      counts[isValid(args) ? "valid" : "invalid"]++;
      if (!isRight) wrong.push([JSON.stringify(args), sent, JSON.stringify(schema)]);
    }
  }
  expect(wrong.slice(0, 3)).toEqual([]);
  expect(Math.min(counts.valid, counts.invalid)).toBeGreaterThan(800);
});

test("bounds are compared digit by digit [B43]", () => {
  const schema = '{"type":"integer","maximum":9007199254740992}';
  expect(faults(schema, number("9007199254740992"))).toEqual([]);
  expect(faults(schema, number("9007199254740993"))).toEqual([
    "it: Enter 9007199254740992 or less.",
  ]);
  expect(faults({ type: "number", multipleOf: 0.01 }, number("19.99"))).toEqual([]);
  expect(faults({ type: "integer", multipleOf: 3 }, number("1e999999999"))).toEqual([]);
  expect(faults({ type: "integer" }, number("1e-999999999"))).toEqual([
    "it: Enter a whole number.",
  ]);
});

test("a fault is named in the user's language", () => {
  expect(faults({ type: "string", maxLength: 2 }, "😀😀")).toEqual([]);
  expect(faults({ type: "string", maxLength: 2 }, "abc")).toEqual([
    "it: Enter at most 2 characters, not 3.",
  ]);
  expect(faults({ format: "date" }, "2026-02-30")).toEqual(["it: Write it like 2026-01-31."]);
  expect(faults({ items: { type: "string" }, uniqueItems: true }, ["a", "b", "a"])).toEqual([
    "it[2]: This repeats item 1.",
  ]);
  locale.value = "ko-KR";
  expect(faults({ type: "number", minimum: 1 }, number("0"))).toEqual(["it: 1 이상을 입력하세요."]);
});

test("rows that were left blank are not sent", () => {
  const items = {
    properties: { code: { type: "string" }, count: { type: "integer", default: 1 } },
    required: ["code"],
  };
  const form = holding(
    { properties: { it: { items } } },
    { it: [{ count: 1 }, { code: "a" }, { count: 1 }] },
  );
  expect(form.submit()).toBe('{"it":[{"code":"a"}]}');
});

test("a number may be written as the user's locale writes it", () => {
  const read = (...texts: string[]) => texts.map(plainNumber);
  expect(read("1,234.50", "+5", ".5", "007", "−3", "１２", "1e3")).toEqual([
    "1234.50",
    "5",
    "0.5",
    "7",
    "-3",
    "12",
    "1e3",
  ]);
  expect(read("1,5", "12 kg", "1,23,456", ".", "")).toEqual(Array(5).fill(undefined));
  locale.value = "de-DE";
  expect(read("1.234,50", "1,5", "1.000", "1.5")).toEqual(["1234.50", "1.5", "1000", "1.5"]);
});

test("a spreadsheet's clipboard is read with its quotes and line breaks", () => {
  expect(parseCells('a\t"two\r\nlines"\t\r\n"say ""hi"""\t5" bolt\t"Big" nut\r\n')).toEqual([
    ["a", "two\nlines", ""],
    ['say "hi"', '5" bolt', '"Big" nut'],
  ]);
});

test("pasted cells take their columns' types, and what has no place is named", () => {
  const item = shapeOf(
    fromPlain({
      properties: {
        code: { type: "string" },
        unit_price: { type: "number" },
        due: { type: "string", format: "date" },
        state: { enum: ["open", "on_hold"] },
        urgent: { type: "boolean" },
      },
    }),
  );
  const columns = Array.from(item.properties(), ([name, shape]) => ({
    name,
    label: name,
    shape,
    required: false,
  }));
  const paste = (text: string, column = 0) => {
    const list = { items: [new Map([["code", "kept"]])], item, columns };
    const { items, leftOut } = pasteRows(list, parseCells(text), { row: 0, column });
    return [jsonText(items), leftOut];
  };
  expect(paste("007\t1,200.50\t2026. 3. 1.\tOn hold\tTRUE\textra")).toEqual([
    '[{"code":"007","unit_price":1200.50,"due":"2026-03-01","state":"on_hold","urgent":true}]',
    ["6"],
  ]);
  expect(paste("n/a\t03/04/2026\n2\t", 1)).toEqual([
    '[{"code":"kept","unit_price":"n/a","due":"03/04/2026"},{"unit_price":2}]',
    [],
  ]);
  expect(paste("Unit price\tColour\tCode\n3\tred\tA", 2)).toEqual([
    '[{"code":"A","unit_price":3}]',
    ["Colour"],
  ]);
});

test("a refusal is taken apart by the arguments that it names", () => {
  const read = (message: string) =>
    problemsIn(message, (name) => ["lines", "plant"].includes(name));
  expect(
    read(
      "Error: The arguments are not valid: lines[2].price: too high; really; plant: is one of: a, b",
    ),
  ).toEqual({
    problems: [
      { path: "lines[2].price", message: "too high; really" },
      { path: "plant", message: "is one of: a, b" },
    ],
    rest: "",
  });
  expect(read("Error: plant: closed").problems).toEqual([{ path: "plant", message: "closed" }]);
  expect(read("Nothing was saved.\nplant: closed").rest).toBe("Nothing was saved.");
  expect(read("Error: the plant is closed")).toEqual({
    problems: [],
    rest: "Error: the plant is closed",
  });
});

test("a schema that multiplies itself still opens at once", () => {
  const $defs = {};
  for (let level = 0; level < 40; level++) {
    const [group, union] = ["g", "u"].map((name) => ({ $ref: `#/$defs/${name}${level + 1}` }));
    $defs[`g${level}`] = {
      properties: { a: group, b: { ...group }, c: { ...group } },
      required: ["a", "b", "c"],
    };
    $defs[`u${level}`] = { anyOf: [union, { ...union }] };
  }
  const schema = {
    properties: { g: { $ref: "#/$defs/g0" }, u: { $ref: "#/$defs/u0" } },
    required: ["g", "u"],
    $defs,
  };
  const form = FormState.open(JSON.stringify(schema));
  expect(form.submit()).toBeUndefined();
  expect(form.problems.value).toContainEqual({ path: "u", message: "This is required." });
});
