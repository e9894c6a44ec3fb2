import { type Field, propertyOf } from "../../kit/field.ts";
import type { Formatter, Place } from "../../kit/format/formatter.ts";
import { isObject, isScalar, type Json, type JsonObject } from "../../kit/json.ts";
import { humanize } from "../../kit/labels.ts";

export function placeOf(row: JsonObject, name: string, rowField?: Field): Place {
  return { name, field: propertyOf(rowField, name), owner: row };
}

/** A value on one line. The row's detail shows nested values in full. */
export function cellText(value: Json | undefined, place: Place, format: Formatter): string {
  if (value === undefined || value === null) return "";
  if (isScalar(value)) return format(value, place);
  if (isObject(value)) {
    return Array.from(
      value,
      ([key, item]) =>
        `${humanize(key)}: ${cellText(item, placeOf(value, key, place.field), format)}`,
    ).join(", ");
  }
  const item = { ...place, field: place.field?.items };
  return value.map((child) => cellText(child, item, format)).join(" · ");
}
