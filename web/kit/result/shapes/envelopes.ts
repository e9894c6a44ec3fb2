// Finds the rows in an object, at whatever depth an API has put them.
import { type Field, labelsOf, propertyOf } from "../../field.ts";
import { isObject, isScalar, type Json, type JsonObject, type JsonScalar } from "../../json.ts";
import type { ScreenKind } from "../descriptor.ts";
import { isBookkeeping, isEnvelope, isIdentity, isPaging, isTrouble } from "../names.ts";
import { gridIn, rowsAcross } from "./grids.ts";

export interface Items {
  /** Empty for a list that has no name of its own. */
  label: string;
  items: Json[];
  /** Describes one item. */
  field?: Field;
}

export interface Opened {
  lists: Items[];
  /** The other fields, of every level. */
  rest: JsonObject;
  /** Describes `rest`. */
  field?: Field;
}

export interface Clues {
  /** The query screen takes a doubtful case for rows, and any other for a record. */
  kind: ScreenKind;
  /** The paths of the lists, where a schema or hint gives them. */
  lists?: string[];
  paged?: boolean;
}

type Entry = [string, Json];

/** More tables than this cannot share the frame's height, and become sections of a record. */
const maxLists = 2;
const maxFieldsBesideLists = 2;
const maxDepth = 6;
const prose = /^(answer|summary|text|message|content|description|body)$/i;

/** Whether a field fits on the line above a table. */
export const isBrief = (entry: Entry): entry is [string, JsonScalar] =>
  isScalar(entry[1]) && String(entry[1]).length <= 40;

const isVacant = (value: Json) =>
  value === null ||
  value === "" ||
  (isObject(value) ? value.size === 0 : Array.isArray(value) && value.length === 0);

/** Undefined for an object that reads better as a record. */
export function openEnvelope(
  object: JsonObject,
  field: Field | undefined,
  clues: Clues,
  depth = 0,
): Opened | undefined {
  const grid = gridIn(object);
  if (grid) {
    return { lists: [{ label: "", items: grid.rows }], rest: without(object, grid.used), field };
  }
  const given = clues.lists?.filter((path) => Array.isArray(object.get(path)));
  const isRecord = clues.lists?.length === 0;
  const keys = given?.length || isRecord ? (given ?? []) : guessLists(object, clues.kind);
  if (keys.length > 0) return listsAt(object, field, keys, clues);

  const [head, ...tail] = clues.lists?.[0]?.split(".") ?? [];
  const isLed = head !== undefined && isObject(object.get(head));
  const key = isLed ? head : innerKey(object, isRecord);
  const inner = key === undefined ? undefined : object.get(key);
  if (key === undefined || !isObject(inner) || depth === maxDepth) {
    const items = isRecord ? undefined : rowsAcross(object);
    return items && { lists: [{ label: "", items }], rest: new Map() };
  }
  const lists = isLed ? [tail.join(".")] : undefined;
  const opened = openEnvelope(inner, propertyOf(field, key), { ...clues, lists }, depth + 1);
  if (!opened) return undefined;
  const rest = without(object, [key]);
  for (const [name, value] of opened.rest)
    rest.set(rest.has(name) ? `${key}.${name}` : name, value);
  const properties = { ...opened.field?.properties, ...field?.properties };
  return { lists: opened.lists, rest, field: { properties } };
}

const without = (object: JsonObject, keys: string[]): JsonObject =>
  new Map([...object].filter(([key]) => !keys.includes(key)));

/** The fields that say something: no empty `errors`, and no bookkeeping but a named `metadata`. */
const fieldsOf = (object: JsonObject) =>
  [...object].filter(([key, value]) =>
    isTrouble(key)
      ? !isVacant(value)
      : !isBookkeeping(key) ||
        (Array.isArray(value) ? !/links$/.test(key) : isObject(value) && value.has("name")),
  );

/** Whether the names leave no doubt that the object is a page of the rows under `key`. */
function isPageOf(object: JsonObject, key: string): boolean {
  const keys = [...object.keys()];
  return keys.some(isPaging) || (isEnvelope(key) && !keys.some(isIdentity));
}

function guessLists(object: JsonObject, kind: ScreenKind): string[] {
  const fields = fieldsOf(object);
  const isList = ([key, value]: Entry) =>
    Array.isArray(value) &&
    !isTrouble(key) &&
    (fields.length === 1 || value.every(isObject) || (isEnvelope(key) && !value.some(isScalar)));
  const lists = fields.filter(isList);
  const filled = lists.filter(([, value]) => !isVacant(value));
  const main = filled.length === 1 ? filled : lists.filter(([key]) => isEnvelope(key));
  const [only] = main.length === 1 ? main : lists.length === 1 ? lists : [];
  const isPair = lists.length === maxLists && (!isEnvelope(only?.[0] ?? "") || filled.length > 1);
  if (only && !isPair && isPageOf(object, only[0])) return [only[0]];

  const others = fields.filter((entry) => !isList(entry)).map(([key]) => key);
  const isRecord =
    others.length > (kind === "query" ? maxFieldsBesideLists : 0) || others.some(isIdentity);
  return isRecord ? [] : lists.map(([key]) => key);
}

function listsAt(object: JsonObject, field: Field | undefined, keys: string[], clues: Clues) {
  if (keys.length > maxLists) return undefined;
  const lists = Array.from(labelsOf(keys, field), ([key, label]) => ({
    label,
    items: object.get(key) as Json[],
    field: propertyOf(field, key)?.items,
  }));
  const rest = without(object, keys);
  const isEmpty = lists.every(({ items }) => items.length === 0);
  const isPage = clues.paged || keys.every((key) => isPageOf(object, key));
  // The other fields may be the real answer, or the reason why there are no rows.
  const outweighs = (entry: Entry) => {
    const [key, value] = entry;
    if (isVacant(value)) return false;
    if (isTrouble(key)) return isEmpty || !isBrief(entry);
    if (isEmpty && Array.isArray(value)) return true;
    if (isPage) return !clues.paged && prose.test(key) && !isBrief(entry);
    return (isScalar(value) || !clues.lists) && (isEmpty || !isBrief(entry));
  };
  const failed = isEmpty && (rest.get("success") === false || rest.get("ok") === false);
  return failed || fieldsOf(rest).some(outweighs) ? undefined : { lists, rest, field };
}

/** The key of the one object that may hold the rows, with little beside it. */
function innerKey(object: JsonObject, isRecord: boolean): string | undefined {
  const fields = fieldsOf(object).filter(([, value]) => !isVacant(value));
  if (fields.some(([key]) => isTrouble(key))) return undefined;
  const objects = fields.filter(([, value]) => isObject(value));
  const [key, inner] = objects.find(([key]) => isEnvelope(key)) ?? objects.at(-1) ?? [];
  if (key === undefined || !isObject(inner)) return undefined;
  const others = fields.filter(([name]) => name !== key);
  if (isEnvelope(key)) {
    // A status `code` and a request's `id` stand beside an envelope, and a `name` does not.
    const isAside = (entry: Entry) => isBrief(entry) && !/^(name|title)$/.test(entry[0]);
    const fits = others.every((entry) => isAside(entry) || /^(header|status)$/.test(entry[0]));
    return fits && (!isRecord || others.length === 0) ? key : undefined;
  }
  const isConnection = inner.has("edges") || inner.has("nodes");
  const isAlone = others.length === 0 || (isConnection && others.every(isBrief));
  return isAlone && !isRecord ? key : undefined;
}

/** Whether an item of a list is the result of a statement, as SQL drivers give, and not a row. */
export function isResultSet(item: Json | undefined): item is JsonObject {
  if (!isObject(item)) return false;
  const [[key, value] = ["", null], ...others] = fieldsOf(item);
  return !!gridIn(item) || (others.length === 0 && isEnvelope(key) && Array.isArray(value));
}
