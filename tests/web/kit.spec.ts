import { expect, test } from "@playwright/test";
import { labelsOf } from "../../web/kit/field.ts";
import { localized } from "../../web/kit/format/formatter.ts";
import { fromPlain, parseJson, stringifyJson, toPlain } from "../../web/kit/json.ts";
import { humanize } from "../../web/kit/labels.ts";

test("JSON keeps its digits and the order of any keys", () => {
  for (const text of [
    "[9007199254740993,1.50,-0,1E400]",
    '{"name":1,"2026":2,"7":3,"~7":4,"~":5,"":6}',
    '{"__proto__":{"a":1},"constructor":2,"toJSON":3}',
    '{"isLosslessNumber":true,"value":"1"}',
    '["1",{"a":",\\"1\\":","\\"":"~"},[],{}]',
  ]) {
    expect(stringifyJson(parseJson(text))).toBe(text);
  }
  expect(stringifyJson(parseJson('{ "b":0, "\\u0031" :1, "\\u007e2":2 }'))).toBe(
    '{"b":0,"1":1,"~2":2}',
  );
});

test("JSON agrees with the built-in reader and writer on seeded values", () => {
  let seed = 1;
  const pick = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const some = (make) => Array.from({ length: pick(4) }, make);
  const string = () => some(() => '~1"\\,:{ \n한'[pick(10)]).join("");
  const value = (depth) =>
    [
      string,
      () => [null, true, pick(999) / 8][pick(3)],
      () => some(() => value(depth - 1)),
      () => Object.fromEntries(some(() => [string(), value(depth - 1)])),
    ][pick(depth ? 4 : 2)]();
  for (let round = 0; round < 1000; round++) {
    const plain = value(3);
    const indent = pick(3);
    const text = JSON.stringify(plain, null, indent);
    expect(stringifyJson(parseJson(text), indent)).toBe(text);
    expect(toPlain(fromPlain(plain))).toEqual(plain);
  }
});

test("bad JSON is refused, with the position as written", () => {
  expect(() => parseJson('{"1":1,"2":}')).toThrow("position 11");
  expect(() => parseJson('{"1":1,"1":2}')).toThrow("Duplicate key '1'");
});

test("names become labels", () => {
  const labels = {
    unit_price: "Unit price",
    entityType: "Entity type",
    "get-tiny-image": "Get tiny image",
    supplierID: "Supplier ID",
    image_urls: "Image URLs",
    userIDs: "User IDs",
    HTTPStatus: "HTTP status",
    MAX_SIZE: "Max size",
    "2026-03": "2026-03",
    자재_코드: "자재 코드",
    _: "_",
  };
  for (const [name, label] of Object.entries(labels)) expect(humanize(name)).toBe(label);
});

test("keys that would share a label, or have none, are shown as written", () => {
  const labels = labelsOf(["user_id", "userId", "", "constructor"], { properties: {} });
  expect([...labels.values()]).toEqual(["user_id", "userId", '""', "Constructor"]);
});

test("numbers are grouped without losing a digit", () => {
  const format = localized("en-US");
  const owner = parseJson('{"currency":"USD"}');
  for (const [name, number, shown] of [
    ["weight", "1234.500", "1,234.500"],
    ["weight", "123456789012345678901.25", "123,456,789,012,345,678,901.25"],
    ["weight", "0.1234567890123456789012345", "0.1234567890123456789012345"],
    ["weight", "1e21", "1e21"],
    ["orderId", "123456", "123456"],
    ["fiscal_year", "2026", "2026"],
    ["unit_price", "1200.5", "1,200.50"],
    ["unit_price", "0.0125", "0.0125"],
  ]) {
    expect(format(parseJson(number), { name, owner })).toBe(shown);
  }
});

test("only real dates are reformatted, and a plain date keeps its day", () => {
  const shown = (text) => localized("en-US", "Pacific/Honolulu")(text, { name: "" });
  expect(shown("2026-03-01")).toBe("Mar 1, 2026");
  expect(shown("2026-03-01T05:00:07Z")).toMatch(/^Feb 28, 2026, 7:00:07\sPM$/);
  for (const text of ["2026-03-01 14:00:07+09", "2026-03-01T10:30:07.000+0530"]) {
    expect(shown(text)).toMatch(/^Feb 28, 2026, 7:00:07\sPM$/);
  }
  expect(shown("2026-03-01 05:00:00")).toMatch(/^Mar 1, 2026, 5:00:00\sAM$/);
  for (const text of [
    "2026-02-30",
    "0100-01-02",
    "2026-03-01T25:00Z",
    "01/02/2026",
    "1772323200",
  ]) {
    expect(shown(text)).toBe(text);
  }
});

test("a field's format wins over its name", () => {
  const owner = parseJson('{"currency":"EUR"}');
  for (const [name, format, json, shown] of [
    ["plant", "code", "1000", "1000"],
    ["due", "code", '"2026-03-01"', "2026-03-01"],
    ["order_no", "number", "1000", "1.000"],
    ["net", "money", '"1200.5"', "1.200,50"],
    ["net", "money", '"007"', "007"],
    ["share", "percent", "12.5", "12,5\u00a0%"],
    ["created", "date", "1772323200", "01.03.2026"],
    ["created", "date-time", "1772323200000", "01.03.2026, 00:00:00"],
  ]) {
    expect(localized("de-DE", "UTC")(parseJson(json), { name, owner, field: { format } })).toBe(
      shown,
    );
  }
});
