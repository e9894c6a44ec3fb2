// Input schemas as servers write them, and arguments for any schema, both from a seed.
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import * as fc from "fast-check";

const ajv = addFormats(
  new Ajv({ strict: false, validateSchema: false, code: { optimize: false } }),
);
export const validatorOf = (schema: object) => ajv.compile(schema);

const samples = {
  date: "2024-02-29",
  "date-time": "2026-03-01T09:30:15Z",
  time: "09:30:00+09:00",
  email: "kim@example.com",
  uri: "https://example.com/a?b=1",
  uuid: "123e4567-e89b-12d3-a456-426614174000",
};

const text = { type: "string" };
const scalar = fc.oneof(
  fc.constantFrom(
    text,
    { ...text, minLength: 2, maxLength: 6 },
    { ...text, maxLength: 500 },
    { ...text, default: "usual" },
    { type: "integer" },
    { type: "integer", minimum: 1, maximum: 9, default: 3 },
    { type: "integer", multipleOf: 5, default: 0 },
    { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 10 },
    { type: "boolean" },
    { type: "boolean", default: false },
    { enum: ["open", "partly_done", ""] },
    { enum: [1, "1", true, null] },
    { const: "fixed" },
    {
      oneOf: [
        { const: "s", title: "Small" },
        { const: "l", title: "Large" },
      ],
    },
    { type: ["string", "number", "boolean"] },
    {
      allOf: [
        { type: "number", minimum: 2 },
        { type: "integer", minimum: -5, maximum: 20 },
      ],
    },
    { $ref: "#/$defs/code" },
  ),
  fc.constantFrom(...Object.keys(samples)).map((format) => ({ ...text, format })),
);

const names = ["id", "name", "body", "unit_price", "isOpen", "2024", "수량", "a b", "toString_"];

const { object } = fc.letrec((tie) => {
  const properties = (least: number) =>
    fc.dictionary(fc.constantFrom(...names), tie("field"), { minKeys: least, maxKeys: 4 });
  const objectWith = (more: object, closed: boolean) => (own: object, needed: number) => ({
    type: "object",
    properties: { ...more, ...own },
    required: [...Object.keys(more), ...Object.keys(own).slice(0, needed)],
    ...(closed && { additionalProperties: false }),
  });
  const objectOf = (more: object) =>
    fc
      .tuple(properties(1), fc.nat(3), fc.boolean())
      .map(([own, needed, closed]) => objectWith(more, closed)(own, needed));
  const tagged = (kind: string) => objectOf({ kind: { const: kind } });
  const field = fc.oneof(
    { maxDepth: 2 },
    { weight: 8, arbitrary: scalar },
    tie("object"),
    fc
      .tuple(tie("field"), fc.constantFrom({}, { minItems: 1, maxItems: 3 }, { uniqueItems: true }))
      .map(([items, bounds]) => ({ type: "array", items, ...bounds })),
    objectOf({}).map((items) => ({ type: "array", items })),
    tie("field").map((real) => ({ anyOf: [real, { type: "null" }], default: null })),
    fc.tuple(tagged("cat"), tagged("dog")).map((oneOf) => ({ oneOf })),
    fc.tuple(scalar, tie("object")).map((anyOf) => ({ anyOf })),
    tie("field").map((additionalProperties) => ({ type: "object", additionalProperties })),
    fc
      .tuple(scalar, scalar)
      .map((prefixItems) => ({ type: "array", prefixItems, items: false, minItems: 2 })),
    properties(1).map((own) => ({ allOf: [{ $ref: "#/$defs/named" }, { properties: own }] })),
    fc.constant({ $ref: "#/$defs/node" }),
  );
  return { field, object: objectOf({}) };
});

const $defs = {
  code: { ...text, minLength: 1 },
  named: { type: "object", properties: { label: text }, required: ["label"] },
  node: {
    type: "object",
    properties: {
      code: { $ref: "#/$defs/code" },
      next: { $ref: "#/$defs/node" },
      children: { type: "array", items: { $ref: "#/$defs/node" } },
    },
    required: ["code", "children"],
  },
};

export async function generatedSchemas(count: number, seed: number): Promise<object[]> {
  const schemas = await fc.sample(fc.noBias(object), { numRuns: count, seed });
  return schemas.map((schema) => JSON.parse(JSON.stringify({ ...schema, $defs })));
}

export async function randomFrom(seed: number) {
  const stream = await fc.sample(fc.noBias(fc.nat()), { numRuns: 4999, seed });
  let at = 0;
  return <Item>(items: Item[]) => items[stream[at++ % stream.length] % items.length];
}
type Pick = Awaited<ReturnType<typeof randomFrom>>;

/** Arguments that are most likely valid. `share` is how many in four optional fields are given. */
export function argumentsFor(top, pick: Pick, share: number) {
  const make = (given, depth: number) => {
    const target = given.$ref ? top.$defs[given.$ref.split("/").at(-1)] : given;
    const parts = target.allOf?.map((part) => (part.$ref ? top.$defs.named : part)) ?? [target];
    const schema = Object.assign({}, ...parts);
    const options = schema.anyOf ?? schema.oneOf;
    if (options) return make(pick(options), depth);
    if ("const" in schema) return schema.const;
    if (schema.enum) return pick(schema.enum);
    switch (pick([schema.type].flat())) {
      case "null":
        return null;
      case "boolean":
        return pick([true, false]);
      case "string": {
        const fits = (it: string) =>
          it.length >= (schema.minLength ?? 0) && it.length <= (schema.maxLength ?? 99);
        return (
          samples[schema.format] ??
          pick(["", "007", "서울 1", "a\nb", ' "<b>" ', "true"].filter(fits))
        );
      }
      case "integer":
        return schema.multipleOf ? pick([0, -5, 10]) : pick([2, 5, 9]);
      case "number":
        return pick([1, 2.5, 9]);
      case "array": {
        if (schema.prefixItems) return schema.prefixItems.map((item) => make(item, depth + 1));
        const length = Math.max(
          schema.minItems ?? 0,
          depth > 3 ? 0 : pick(share < 4 ? [0, 1, 2] : [2]),
        );
        return Array.from({ length }, () => make(schema.items, depth + 1));
      }
      case "object": {
        const declared = parts.flatMap((part) => Object.entries(part.properties ?? {}));
        const rest = schema.additionalProperties;
        const further = rest
          ? pick([
              [],
              [
                ["x", rest],
                ["key 2", rest],
              ],
            ])
          : [];
        const isGiven = ([name]) =>
          schema.required?.includes(name) || (depth < 4 && pick([0, 1, 2, 3]) < share);
        const entries = [...declared.filter(isGiven), ...further];
        return Object.fromEntries(entries.map(([name, child]) => [name, make(child, depth + 1)]));
      }
      default:
        return pick(["free", 4, { any: ["thing"] }]);
    }
  };
  return make(top, 0);
}
