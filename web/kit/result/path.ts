import { isObject, type Json } from "../json.ts";
import type { FieldPath } from "./descriptor.ts";

/** A name that itself holds dots wins over nesting. */
export function valueAt(value: Json | undefined, path: FieldPath): Json | undefined {
  if (!isObject(value)) return undefined;
  const dot = path.indexOf(".");
  if (dot < 0 || value.has(path)) return value.get(path);
  return valueAt(value.get(path.slice(0, dot)), path.slice(dot + 1));
}
