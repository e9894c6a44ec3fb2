// Decides whether data is rows with a little around them, or a record.
import { type Field, labelsOf, propertyOf } from "../field.ts";
import { isObject, isScalar, type Json, type JsonObject, type JsonScalar } from "../json.ts";
import { phraseOf } from "../labels.ts";
import type { Descriptor, ScreenKind } from "./descriptor.ts";

export interface List {
  label: string;
  rows: JsonObject[];
  /** Describes one row. */
  field?: Field;
}

export interface Listing {
  lists: List[];
  /** The result's other fields, and what describes them. */
  rest: JsonObject;
  field?: Field;
}

/** More tables than this cannot share the frame's height, and become sections of a record. */
const maxLists = 2;
const bookkeeping = /\b(total|count|cursor|token|page|pagination|limit|offset|more|next|success)\b/;
const identity = /^(id|uuid|name|title|code|number|key)$/;

/** Items that are not all objects become the rows of a table with one column. */
export function listOf(label: string, items: Json[], field?: Field): List {
  if (items.every(isObject) && (items.length === 0 || items.some((row) => row.size > 0))) {
    return { label, rows: items, field };
  }
  const rows = items.map((item) => new Map([["value", item]]));
  return { label, rows, field: { properties: { value: field ?? {} } } };
}

/** Undefined for data that reads better as a record. */
export function listingOf(data: Json, kind: ScreenKind, descriptor?: Descriptor) {
  const field = descriptor?.output;
  if (Array.isArray(data)) {
    return { lists: [listOf("Results", data, field?.items)], rest: new Map() } satisfies Listing;
  }
  if (!isObject(data)) return undefined;

  const keys = descriptor?.lists ?? guessLists(data, descriptor?.screen ?? kind);
  const rest = new Map(data);
  const lists: List[] = [];
  for (const [key, label] of labelsOf(keys, field)) {
    const items = data.get(key);
    if (!Array.isArray(items)) continue;
    lists.push(listOf(label, items, propertyOf(field, key)?.items));
    rest.delete(key);
  }
  if (lists.length === 0 || lists.length > maxLists) return undefined;
  if (!descriptor?.paging && outweighs(rest, lists)) return undefined;
  return { lists, rest, field } satisfies Listing;
}

/** The rows of a result, wherever they stand in it. A lone record is one row. */
export function rowsOf(data: Json): JsonObject[] {
  return listingOf(data, "query")?.lists[0]?.rows ?? (isObject(data) ? [data] : []);
}

/** Whether a field fits on the line above a table. */
export const isBrief = (entry: [string, Json]): entry is [string, JsonScalar] =>
  isScalar(entry[1]) && String(entry[1]).length <= 40;

/** Whether the other fields are the real answer: they are long, or there are no rows at all. */
function outweighs(rest: JsonObject, lists: List[]): boolean {
  const fields = [...rest].filter(([key]) => !bookkeeping.test(phraseOf(key)));
  const empty = lists.every((list) => list.rows.length === 0);
  return fields.some((entry) => empty || !isBrief(entry));
}

/** The query screen takes a doubtful case for rows, and the record screen for a record. */
function guessLists(data: JsonObject, kind: ScreenKind): string[] {
  const fields = [...data].filter(
    ([key, value]) => Array.isArray(value) || !bookkeeping.test(phraseOf(key)),
  );
  const isList = (value: Json) =>
    Array.isArray(value) && (fields.length === 1 || value.every(isObject));
  const others = fields.filter(([, value]) => !isList(value)).map(([key]) => phraseOf(key));
  const isRecord =
    others.length > (kind === "query" ? 2 : 0) || others.some((name) => identity.test(name));
  return isRecord ? [] : fields.filter(([, value]) => isList(value)).map(([key]) => key);
}
