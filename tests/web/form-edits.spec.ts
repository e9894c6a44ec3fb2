import { expect, test } from "@playwright/test";
import { readBox, writeBox } from "../../web/kit/form/box.ts";
import { changesBetween, earlierRows } from "../../web/kit/form/edit/changes.ts";
import { currentValues, requestOf } from "../../web/kit/form/edit/current.ts";
import { shapeOf } from "../../web/kit/form/shape.ts";
import { FormState } from "../../web/kit/form/state.ts";
import { jsonText } from "../../web/kit/form/value.ts";
import { fromPlain } from "../../web/kit/json.ts";
import { confined, pointAt, zoomed } from "../../web/kit/pickers/area.ts";
import { addMonths, commonRanges, weeksOf } from "../../web/kit/pickers/days.ts";

const text = { type: "string" };
const schema = {
  properties: {
    id: { type: "integer" },
    title: text,
    owner: text,
    note: text,
    due: { ...text, format: "date" },
    rank: { type: "integer", default: 1 },
    tags: { items: text },
    lines: { items: { properties: { code: text, count: { type: "integer" } } } },
  },
  required: ["id", "title"],
  "x-vitrine-preload": { tool: "get", arguments: { number: "id" }, fields: { owner: "user.id" } },
};
const shape = shapeOf(fromPlain(schema));
const record = {
  id: 7,
  title: "Bolts",
  user: { id: 12 },
  note: null,
  due: "2026-03-01T00:00:00Z",
  rank: 4,
  tags: [{ name: "a tag that the form could not send back" }],
  lines: ["a", "b", "c"].map((code) => ({ code, count: 1, received: 0 })),
};
const current = (data) => currentValues(shape, fromPlain(data));

function edit(args: object) {
  const form = FormState.open(JSON.stringify(schema), fromPlain(args));
  const set = (name: string, value) =>
    form.change(new Map(form.value.value).set(name, value), name);
  return { form, set };
}

test("a record is read once the form names it", () => {
  const request = (args) => jsonText(requestOf(shape, fromPlain(args)));
  expect([{}, { id: "seven" }, { id: 7 }].map(request)).toEqual(["", "", '{"number":7}']);
});

test("a record gives the arguments that would set it, however it is wrapped", () => {
  for (const data of [record, [record], { ok: true, order: record }]) {
    expect(JSON.parse(jsonText(current(data)))).toEqual({
      title: "Bolts",
      owner: "12",
      note: null,
      due: "2026-03-01",
      rank: 4,
      lines: ["a", "b", "c"].map((code) => ({ code, count: 1 })),
    });
  }
  expect(current([record, record]).size).toBe(0);
});

test("an edit sends its changes, and what must not be left out", () => {
  const { form, set } = edit({ id: 7 });
  form.preloaded(current(record));
  set("note", "Rush");
  expect(JSON.parse(form.submit())).toEqual({ id: 7, title: "Bolts", rank: 4, note: "Rush" });
  form.revert("note");
  expect(JSON.parse(form.submit())).toEqual({ id: 7, title: "Bolts", rank: 4 });
});

test("a preload overwrites nothing that was given or typed, and leaves with its record", () => {
  const { form, set } = edit({ id: 7, rank: 1 });
  set("owner", "typed meanwhile");
  form.preloaded(current(record));
  expect(JSON.parse(form.submit())).toEqual({
    id: 7,
    title: "Bolts",
    rank: 1,
    owner: "typed meanwhile",
  });
  form.preloaded(undefined);
  expect(JSON.parse(jsonText(form.value.value))).toEqual({
    id: 7,
    rank: 1,
    owner: "typed meanwhile",
  });
});

test("a form that shows a given call is compared with its record, and never filled from it", () => {
  const args = '{"id":7,"title":"Nuts","owner":"12"}';
  const form = new FormState(JSON.stringify(schema), () => fromPlain(JSON.parse(args)));
  form.preloaded(current(record));
  expect(form.submit()).toBe(args);
});

test("changes are listed cell by cell, and a removed row does not change those below it", () => {
  const lines = [{ code: "b", count: 5 }, { code: "c", count: 1 }, { code: "d" }];
  const changes = changesBetween(
    shape,
    current(record),
    fromPlain({ id: 7, rank: 4, note: "x", lines }),
  );
  expect(
    changes.map(({ place, before, after }) => [place.join("/"), jsonText(before), jsonText(after)]),
  ).toEqual([
    ["Note", "null", '"x"'],
    ["Lines/Row 1", '{"code":"a","count":1}', ""],
    ["Lines/Row 1/Count", "1", "5"],
    ["Lines/Row 3", "", '{"code":"d"}'],
  ]);
});

test("an edited row is paired with what it was, and a new row with nothing", () => {
  const rows = fromPlain([{ code: "b", count: 5 }, { code: "c", count: 1 }, { code: "d" }]);
  expect(
    Array.from(earlierRows(current(record).get("lines"), rows), ([at, row]) => [at, jsonText(row)]),
  ).toEqual([
    [0, '{"code":"b","count":1}'],
    [2, "{}"],
  ]);
});

test("a box is written as its field takes it", () => {
  const box = { west: "124.5", south: "33", east: "131", north: "39" };
  const number = { type: "number" };
  const named = { properties: { minLat: number, maxLat: number, minLon: number, maxLon: number } };
  const written = [text, { items: number }, named].map((field) => {
    const it = shapeOf(fromPlain({ ...field, "x-vitrine-picker": { kind: "bbox" } }));
    expect(readBox(it, writeBox(it, box))).toEqual(box);
    return jsonText(writeBox(it, box));
  });
  expect(written).toEqual([
    '"124.5,33,131,39"',
    "[124.5,33,131,39]",
    '{"minLon":124.5,"minLat":33,"maxLon":131,"maxLat":39}',
  ]);
});

test("the map zooms about the pointer, and never leaves the world", () => {
  const world = { longitude: 0, latitude: 0, width: 360 };
  const point = pointAt(world, 0.75, 0.25);
  expect(point).toEqual({ longitude: 90, latitude: 45 });
  expect(pointAt(zoomed(world, 4, point), 0.75, 0.25)).toEqual(point);
  expect(confined({ longitude: 179, latitude: -89, width: 40 })).toEqual({
    longitude: 160,
    latitude: -80,
    width: 40,
  });
});

test("the calendar knows short months, leap years and the first day of the week", () => {
  expect([addMonths("2024-03-31", -1), addMonths("2024-02-29", 12)]).toEqual([
    "2024-02-29",
    "2025-02-28",
  ]);
  expect([weeksOf("2026-03-15", 1)[0][0], weeksOf("2026-03-15", 7)[0][0]]).toEqual([
    "2026-02-23",
    "2026-03-01",
  ]);
  expect(Object.fromEntries(commonRanges("2026-01-03"))).toMatchObject({
    "Last 7 days": ["2025-12-28", "2026-01-03"],
    "Last month": ["2025-12-01", "2025-12-31"],
  });
});
