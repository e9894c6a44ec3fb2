import { type Field, propertyOf } from "../../kit/field.ts";
import type { Formatter, Place } from "../../kit/format/formatter.ts";
import { isObject, isScalar, type Json, type JsonObject } from "../../kit/json.ts";
import { humanize } from "../../kit/labels.ts";
import { nameOf } from "../../kit/record/rows.ts";

export function placeOf(row: JsonObject, name: string, rowField?: Field): Place {
  return { name, field: propertyOf(rowField, name), owner: row };
}

/** A value on one line. The row's detail shows nested values in full. */
export function cellText(value: Json | undefined, place: Place, format: Formatter): string {
  if (value === undefined || value === null) return "";
  if (isScalar(value)) return format(value, place);
  if (isObject(value)) {
    const entry = ([key, item]: [string, Json]) =>
      `${humanize(key)}: ${cellText(item, placeOf(value, key, place.field), format)}`;
    return nameOf(value) ?? Array.from(value, entry).join(", ");
  }
  const item = { ...place, field: place.field?.items };
  return value.map((child) => cellText(child, item, format)).join(" · ");
}

/** A value as the server wrote it, whatever the locale. A nested one is put on one line. */
export function rawText(value: Json | undefined): string {
  if (typeof value === "string") return value;
  if (value === undefined || value === null) return "";
  return isScalar(value) ? String(value) : cellText(value, { name: "" }, String);
}

/** Text as it is compared when case and width do not matter. */
export const fold = (text: string) => text.normalize("NFKC").toLowerCase();
