// What a form holds while it is being filled in, and how that becomes a tool's arguments.
import { isNumber as looksNumeric } from "lossless-json";
import {
  isNumber,
  type Json,
  JsonNumber,
  type JsonObject,
  type JsonScalar,
  parseJson,
  stringifyJson,
} from "../json.ts";
import type { Shape } from "./shape.ts";

/** The text of a number field or a JSON box, kept as typed until the form is submitted. */
export class Typed {
  constructor(
    readonly kind: "number" | "json",
    readonly text: string,
  ) {}
}

/** Undefined is "not set", which differs from null and from an empty text or list. */
export type Value = undefined | JsonScalar | Typed | Value[] | Map<string, Value>;

export interface Problem {
  /** The bad field, such as `lines[2].price`. Empty for the arguments as a whole. */
  path: string;
  message: string;
}

export const pathTo = (path: string, step: string | number) =>
  typeof step === "number" ? `${path}[${step}]` : path ? `${path}.${step}` : step;

export const isWithin = ({ path }: Problem, outer: string) =>
  path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);

/** Whether the shape's own control can show the value. One that cannot goes in a JSON box. */
export function fits(shape: Shape, value: Value): boolean {
  if (value === undefined || shape.kind === "json") return true;
  if (value === null) return shape.nullable;
  switch (shape.kind) {
    case "text":
      return typeof value === "string";
    case "number":
      return isNumber(value) || (value instanceof Typed && value.kind === "number");
    case "boolean":
      return typeof value === "boolean";
    case "choice":
      return shape.choices.some((choice) => stringifyJson(choice.value) === jsonText(value));
    case "list":
      return Array.isArray(value);
    case "group":
      return value instanceof Map;
    case "union":
      return shape.variants.some((variant) => fits(variant, value));
  }
}

/** Fills what is not set with declared defaults, and opens the lists and groups that are required. */
export function withDefaults(shape: Shape, value: Value, required = true): Value {
  const fill = (shape: Shape, value: Value, required: boolean, above: JsonObject[]): Value => {
    if (value === undefined) {
      if (shape.default !== undefined && fits(shape, shape.default)) return shape.default;
      if (!required || above.some((source) => shape.sources.has(source))) return undefined;
      if (shape.kind === "list") return [];
      if (shape.kind === "choice" && shape.choices.length === 1) return shape.choices[0]?.value;
    }
    if (shape.kind !== "group" || !(value === undefined || value instanceof Map)) return value;
    const filled = new Map(value);
    // A property's own schema stands for it: the definitions that it refers to may be shared.
    const trail = [...above, ...Array.from(shape.sources).slice(0, 1)];
    for (const [name, child] of shape.properties()) {
      const item = fill(child, filled.get(name), shape.required.has(name), trail);
      if (item !== undefined) filled.set(name, item);
    }
    return filled;
  };
  return fill(shape, value, required, []);
}

/**
 * The arguments as JSON, without the fields that are not set. `problems` names what cannot be
 * written as JSON at all. A number field with other text is sent as text, for the server to refuse.
 */
export function toArguments(value: Value): { json: string; problems: Problem[] } {
  const problems: Problem[] = [];
  return { json: stringifyJson(settle(value ?? new Map(), "", problems)), problems };
}

/** The value as a JSON box shows it. */
export function jsonText(value: Value, indent = 0): string {
  if (value instanceof Typed) return value.text;
  return value === undefined ? "" : stringifyJson(settle(value, "", []), indent);
}

function settle(value: Value, path: string, problems: Problem[]): Json {
  if (value === undefined) {
    problems.push({ path, message: "Fill in this item, or remove it." });
    return null;
  }
  if (value instanceof Typed) return parseTyped(value, path, problems);
  if (Array.isArray(value)) return value.map((item, i) => settle(item, pathTo(path, i), problems));
  if (!(value instanceof Map)) return value;
  const object: JsonObject = new Map();
  for (const [name, item] of value) {
    if (item !== undefined) object.set(name, settle(item, pathTo(path, name), problems));
  }
  return object;
}

function parseTyped({ kind, text }: Typed, path: string, problems: Problem[]): Json {
  if (kind === "number") return looksNumeric(text.trim()) ? new JsonNumber(text.trim()) : text;
  try {
    return parseJson(text);
  } catch (error) {
    problems.push({ path, message: `This is not JSON: ${(error as Error).message}` });
    return null;
  }
}
