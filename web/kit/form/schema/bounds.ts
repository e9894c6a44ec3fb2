import { isNumber, type JsonObject } from "../../json.ts";

/** Limits of a number, as they are written: a double would round them. */
export interface Bounds {
  min?: string;
  above?: string;
  max?: string;
  below?: string;
  step?: string;
}

/** How many characters, items or fields there may be. */
export interface Count {
  min: number;
  max: number;
}

function digitsOf(keys: JsonObject, key: string) {
  const value = keys.get(key);
  return isNumber(value) ? value.value : undefined;
}

export const boundsOf = (keys: JsonObject): Bounds => ({
  min: digitsOf(keys, "minimum"),
  above: digitsOf(keys, "exclusiveMinimum"),
  max: digitsOf(keys, "maximum"),
  below: digitsOf(keys, "exclusiveMaximum"),
  step: digitsOf(keys, "multipleOf"),
});

export const countOf = (keys: JsonObject, unit: "Length" | "Items" | "Properties"): Count => ({
  min: Number(digitsOf(keys, `min${unit}`) ?? 0),
  max: Number(digitsOf(keys, `max${unit}`) ?? Infinity),
});
