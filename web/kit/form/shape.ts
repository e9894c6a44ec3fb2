// Reads a JSON Schema as the controls that a form needs. Whether a value is valid is the
// server's question, so bounds and patterns are not read here.
import { isNumber, isObject, type Json, type JsonObject } from "../json.ts";

export interface Choice {
  value: Json;
  title?: string;
}

/** Children are functions, so that a schema that contains itself is read only as far as needed. */
export type Control =
  | { kind: "text"; format?: string; long: boolean }
  | { kind: "number" }
  | { kind: "boolean" }
  | { kind: "choice"; choices: Choice[] }
  | { kind: "list"; item: () => Shape }
  | {
      kind: "group";
      properties: () => Map<string, Shape>;
      required: Set<string>;
      /** The shape of further keys, where the schema gives one. */
      rest?: () => Shape;
    }
  | { kind: "union"; variants: Shape[] }
  | { kind: "json" };

export type Shape = Control & {
  title?: string;
  description?: string;
  nullable: boolean;
  default?: Json;
  /** The schema objects that were merged into this shape, its own first. */
  sources: Set<JsonObject>;
};

export type ShapeOf<Kind extends Shape["kind"]> = Extract<Shape, { kind: Kind }>;

export const anyJson: Shape = { kind: "json", nullable: false, sources: new Set() };

const textOf = (value?: Json) => (typeof value === "string" ? value : undefined);
const listOf = (value?: Json) => (Array.isArray(value) ? value : []);
const objectOf = (value?: Json): JsonObject => (isObject(value) ? value : new Map());

/** A tool's arguments are an object, so a schema that declares none gives an empty group. */
export function shapeOf(schema: Json): Shape {
  const shape = read(schema, schema, new Set());
  const open = objectOf(schema).get("additionalProperties") ?? false;
  if (shape.kind !== "json" || open) return shape;
  return { ...shape, kind: "group", properties: () => new Map(), required: new Set() };
}

function read(schema: Json | undefined, root: Json, outer: Set<JsonObject>): Shape {
  const sources = new Set(outer);
  const keys = flatten(schema, root, sources);
  const about = {
    title: textOf(keys.get("title")),
    description: textOf(keys.get("description")),
    default: keys.get("default"),
    nullable: keys.get("nullable") === true || listOf(keys.get("enum")).includes(null),
    sources,
  };
  const branches = branchesOf(keys);
  if (branches.length === 0) return { ...about, ...controlOf(keys, root) };

  const real = branches.filter((branch) => flatten(branch, root, new Set()).get("type") !== "null");
  const shapes = real.map((branch) => read(branch, root, sources));
  about.nullable ||= real.length < branches.length || shapes.some((shape) => shape.nullable);
  const variants = shapes.flatMap((shape) => (shape.kind === "union" ? shape.variants : [shape]));
  const [only] = variants;
  if (!only) return { ...about, kind: "json" };
  if (variants.length === 1) {
    const { title = only.title, description = only.description, nullable } = about;
    const fallback = about.default === undefined ? only.default : about.default;
    return { ...only, title, description, nullable, default: fallback };
  }
  if (!variants.every((shape) => shape.kind === "choice")) {
    return { ...about, kind: "union", variants };
  }
  const choices = variants.flatMap(({ choices, title }) =>
    choices.map(({ value }) => ({ value, title: choices.length === 1 ? title : undefined })),
  );
  return { ...about, kind: "choice", choices };
}

/** The alternatives that need controls of their own, each with the keywords that they share. */
function branchesOf(keys: JsonObject): Json[] {
  if (keys.has("enum")) return [];
  const shared = new Map(keys);
  for (const key of ["anyOf", "oneOf", "title", "description", "default"]) shared.delete(key);
  const branches = listOf(keys.get("anyOf") ?? keys.get("oneOf")).map(objectOf);
  const structure = ["type", "properties", "const", "enum", "$ref", "allOf", "anyOf", "oneOf"];
  if (branches.some((branch) => structure.some((key) => branch.has(key)))) {
    return branches.map((branch) => new Map([["allOf", [shared, branch]]]));
  }
  return listOf(keys.get("type")).map((type) => new Map(shared).set("type", type));
}

/** One set of keywords from a schema, its `$ref` and its `allOf`. The schema's own come last. */
function flatten(schema: Json | undefined, root: Json, seen: Set<JsonObject>): JsonObject {
  const keys: JsonObject = new Map();
  if (!isObject(schema) || seen.has(schema)) return keys;
  seen.add(schema);
  const parts = [resolve(textOf(schema.get("$ref")), root), ...listOf(schema.get("allOf"))];
  for (const part of [...parts.map((part) => flatten(part, root, seen)), schema]) {
    for (const [key, value] of part) {
      const old = keys.get(key);
      if (key === "properties") keys.set(key, new Map([...objectOf(old), ...objectOf(value)]));
      else if (key === "required") keys.set(key, [...listOf(old), ...listOf(value)]);
      else if (key !== "$ref" && key !== "allOf") keys.set(key, value);
    }
  }
  return keys;
}

/** Follows a local JSON pointer. */
function resolve(ref: string | undefined, root: Json): Json | undefined {
  if (ref !== "#" && !ref?.startsWith("#/")) return undefined;
  let target: Json | undefined = root;
  for (const token of ref.split("/").slice(1)) {
    const key = percentDecoded(token).replaceAll("~1", "/").replaceAll("~0", "~");
    target = Array.isArray(target) ? target[Number(key)] : objectOf(target).get(key);
  }
  return target;
}

function percentDecoded(token: string): string {
  try {
    return decodeURIComponent(token);
  } catch {
    return token; // Generators often leave a literal percent sign unescaped.
  }
}

function controlOf(keys: JsonObject, root: Json): Control {
  const child = (schema?: Json) => read(schema, root, new Set());
  const constant = keys.get("const");
  const values = constant === undefined ? listOf(keys.get("enum")) : [constant];
  if (values.length > 0) {
    const choices = values.filter((value) => value !== null).map((value) => ({ value }));
    return { kind: "choice", choices };
  }
  const implied = keys.has("properties") ? "object" : keys.has("items") ? "array" : undefined;
  switch (keys.get("type") ?? implied) {
    case "string": {
      const limit = keys.get("maxLength");
      const long = isNumber(limit) && Number(limit.value) > 255;
      return { kind: "text", format: textOf(keys.get("format")), long };
    }
    case "number":
    case "integer":
      return { kind: "number" };
    case "boolean":
      return { kind: "boolean" };
    case "array":
      return objectOf(keys.get("items")).size > 0 && !keys.has("prefixItems")
        ? { kind: "list", item: () => child(keys.get("items")) }
        : { kind: "json" };
    case "object": {
      const declared = Array.from(objectOf(keys.get("properties")));
      const rest = keys.get("additionalProperties");
      const open = objectOf(rest).size > 0;
      if (declared.length === 0 && !open && rest !== false) return { kind: "json" };
      return {
        kind: "group",
        properties: () => new Map(declared.map(([name, schema]) => [name, child(schema)])),
        required: new Set(listOf(keys.get("required")).map(String)),
        rest: open ? () => child(rest) : undefined,
      };
    }
    default:
      return { kind: "json" };
  }
}
