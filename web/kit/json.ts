// JSON that keeps every digit and the order of its keys.
import { isLosslessNumber, isSafeNumber, LosslessNumber, parse } from "lossless-json";

export { LosslessNumber as JsonNumber };

/** A Map, since a plain object moves keys such as "2024" first and inherits "constructor". */
export type JsonObject = Map<string, Json>;
export type JsonScalar = null | boolean | string | LosslessNumber;
export type Json = JsonScalar | Json[] | JsonObject;

export const isObject = (value: unknown): value is JsonObject => value instanceof Map;
export const isNumber = (value: unknown): value is LosslessNumber => isLosslessNumber(value);
export const isScalar = (value: Json): value is JsonScalar =>
  !isObject(value) && !Array.isArray(value);

// The parser builds plain objects, so keys that could be integers are marked with "~" on the way
// in. So are keys that could themselves start with the mark.
const keyToMark = /[{,]\s*"(?=[\d~\\])(?=[^"\\]*(?:\\.[^"\\]*)*"\s*:)/g;
const unmark = (key: string) => (key.startsWith("~") ? key.slice(1) : key);

/** Throws a SyntaxError for bad JSON, and for a key that has two different values. */
export function parseJson(text: string): Json {
  let parsed: unknown;
  try {
    parsed = parse(text.replace(keyToMark, "$&~"));
  } catch (error) {
    parse(text); // Fails too, and names the position in the text as it was written.
    throw error;
  }
  return convert(parsed, unmark);
}

/** Undefined where `parseJson` would throw. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** Compact, or with `indent` spaces to a level. */
export function stringifyJson(value: Json, indent = 0): string {
  const step = " ".repeat(indent);
  const colon = indent ? ": " : ":";
  const write = (item: Json, margin: string): string => {
    if (isScalar(item)) return isNumber(item) ? item.value : JSON.stringify(item);
    const inner = margin + step;
    const parts = isObject(item)
      ? Array.from(item, ([key, child]) => JSON.stringify(key) + colon + write(child, inner))
      : item.map((child) => write(child, inner));
    const body = parts.length ? inner + parts.join(`,${inner}`) + margin : "";
    return isObject(item) ? `{${body}}` : `[${body}]`;
  };
  return write(value, indent ? "\n" : "");
}

/** From what `JSON.parse` or `postMessage` gives. */
export const fromPlain = (value: unknown): Json => convert(value, (key) => key);

/** To what `JSON.parse` would give: numbers are rounded to doubles. */
export const toPlain = (value: Json): unknown => JSON.parse(stringifyJson(value));

/** Whether every number is one that a double keeps, and that no other number rounds to. */
export function survivesDoubles(value: Json): boolean {
  if (isNumber(value)) {
    return isSafeNumber(value.value) && Math.abs(Number(value.value)) <= Number.MAX_SAFE_INTEGER;
  }
  return isScalar(value) || Array.from(value.values()).every(survivesDoubles);
}

function convert(value: unknown, keyOf: (key: string) => string): Json {
  if (typeof value === "string" || typeof value === "boolean" || isNumber(value)) return value;
  if (Number.isFinite(value)) return new LosslessNumber(String(value));
  if (Array.isArray(value)) return value.map((item) => convert(item, keyOf));
  if (typeof value !== "object" || value === null) return null;
  const object: JsonObject = new Map();
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) object.set(keyOf(key), convert(item, keyOf));
  }
  return object;
}
