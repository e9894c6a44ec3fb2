import { isObject, need, type Prompt, type Schema } from "./types.ts";

export const legalName = /^[a-zA-Z0-9_-]{1,64}$/;
const types = ["object", "array", "string", "number", "integer", "boolean", "null"];

/** What OpenAI, Anthropic or llama.cpp's grammar builder refuses in a list of tools. */
export function checkTools(tools: Prompt["tools"]) {
  need(new Set(tools.map(({ name }) => name)).size === tools.length, "Tool names must be unique.");
  for (const { name, schema } of tools) {
    need(legalName.test(name), `Invalid tool name '${name}': it must match ${legalName.source}.`);
    const invalid = `Invalid schema for function '${name}':`;
    need(schema?.type === "object", `${invalid} schema must have type 'object'.`);
    need(isObject(schema.properties), `${invalid} object schema missing properties.`);
    for (const key of ["oneOf", "anyOf", "allOf", "enum", "not"]) {
      need(!(key in schema), `${invalid} '${key}' is not supported at the top level.`);
    }
    checkSchema(schema, invalid);
  }
}

function checkSchema(schema: Schema, invalid: string) {
  const named = [schema.type ?? []].flat();
  need(
    named.every((type) => types.includes(type as string)),
    `${invalid} ${JSON.stringify(schema.type)} is not a type.`,
  );
  need(
    !named.includes("array") || isObject(schema.items),
    `${invalid} array schema missing items.`,
  );
  need(Array.isArray(schema.required ?? []), `${invalid} 'required' is not of type 'array'.`);
  need(
    typeof schema.pattern !== "string" || /^\^.*\$$/.test(schema.pattern),
    "JSON schema conversion failed: Pattern must start with '^' and end with '$'",
  );
  for (const key of ["minLength", "maxLength", "minItems", "maxItems"]) {
    need(Number(schema[key] ?? 0) < 2000, "Failed to parse grammar: too many repetitions");
  }
  const parts = [
    ...Object.values(schema.properties ?? {}),
    ...[schema.items, schema.additionalProperties, schema.anyOf, schema.oneOf, schema.allOf].flat(),
  ];
  for (const part of parts) if (isObject(part)) checkSchema(part, invalid);
}
