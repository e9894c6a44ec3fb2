// Decides whether data is rows with a little around them, or a record, and makes either plain.
import { type Field, propertyOf } from "../field.ts";
import { isObject, isScalar, type Json, type JsonObject } from "../json.ts";
import type { Descriptor, FieldPath, ScreenKind } from "./descriptor.ts";
import { isEnvelope } from "./names.ts";
import { isBrief, isResultSet, type Opened, openEnvelope } from "./shapes/envelopes.ts";
import { rowsOfLists } from "./shapes/grids.ts";
import { untagged } from "./shapes/tagged.ts";
import { flattened } from "./shapes/trees.ts";
import { tidyRows } from "./shapes/wrappers.ts";
import { t } from "./text.ts";

export { isBrief };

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

function asRows(items: Json[], field?: Field): Omit<List, "label"> {
  const objects = items.includes(null) ? items.map((item) => item ?? new Map()) : items;
  if (objects.every(isObject) && (items.length === 0 || objects.some((row) => row.size > 0))) {
    return { rows: objects, field };
  }
  const isTuple = (item: Json): item is Json[] => Array.isArray(item) && item.some(isScalar);
  if (items.every(isTuple)) return { rows: rowsOfLists(items) };
  const rows = items.map((item) => new Map([["value", item]]));
  return { rows, field: { properties: { value: field ?? {} } } };
}

/**
 * Any items as rows. Those that are neither objects nor lists make a table of one column.
 * `named` are the paths that hints use, which must still lead to their fields.
 */
export function listOf(label: string, items: Json[], field?: Field, named?: FieldPath[]): List {
  const list = asRows(items, field);
  const rows = named?.length ? list.rows : (flattened(list.rows) ?? list.rows);
  return { label, ...tidyRows(rows, list.field, named) };
}

function opened(data: Json, kind: ScreenKind, descriptor: Descriptor = {}): Opened | undefined {
  const { output, lists, paging, screen = kind } = descriptor;
  if (isScalar(data)) return undefined;
  // The text of a result often has the list alone, without the object that its schema describes.
  const field = propertyOf(output, lists?.[0] ?? "")?.items;
  const found = isObject(data)
    ? openEnvelope(data, output, { kind: screen, lists, paged: !!paging })
    : { lists: [{ label: "", items: data, field }], rest: new Map() };

  const items = found?.lists.length === 1 ? found.lists[0]?.items : undefined;
  const only = items?.length === 1 ? items[0] : undefined;
  const inner = isResultSet(only) && openEnvelope(only, undefined, { kind: "query" });
  return found && inner ? { ...inner, rest: new Map([...found.rest, ...inner.rest]) } : found;
}

/** Undefined for data that reads better as a record. */
export function listingOf(
  data: Json,
  kind: ScreenKind,
  descriptor: Descriptor = {},
): Listing | undefined {
  const found = opened(data, kind, descriptor);
  if (!found) return undefined;
  const { output, columns = [], detail, actions = [] } = descriptor;
  const named = [
    ...columns,
    ...[detail, ...actions].flatMap((link) => Object.values(link?.arguments ?? {})),
    ...actions.flatMap(({ when = {} }) => Object.keys(when)),
  ];
  const lists = found.lists.map(({ label, items, field = output?.items }) =>
    listOf(label || t("Results"), items, field, named),
  );
  return { ...found, lists };
}

/** The rows of a result as the tool wrote them, wherever they stand. A lone record is one row. */
export function rowsOf(data: Json): JsonObject[] {
  const items = opened(data, "query")?.lists[0]?.items;
  return items ? asRows(items).rows : isObject(data) ? [data] : [];
}

/** A record without its envelope, and with plain values. */
export function recordOf(value: Json, field?: Field): { value: Json; field?: Field } {
  if (!isObject(value)) return { value: untagged(value), field };
  const [[key, inner] = ["", null]] = value;
  if (value.size === 1 && isEnvelope(key) && isObject(inner)) {
    return recordOf(inner, propertyOf(field, key));
  }
  const tidy = tidyRows([value], field);
  return { value: tidy.rows[0] ?? value, field: tidy.field };
}
