// The alternatives of a union: which one a value is, what to call it, and changing between them.
import { humanize } from "../labels.ts";
import { anyJson, type Shape } from "./shape.ts";
import { t } from "./text.ts";
import { fieldsOf, fits, jsonText, Typed, type Value, withDefaults } from "./value.ts";

/** The index of the alternative that shows most of the value in controls of its own. */
export function variantFor(variants: Shape[], value: Value): number {
  const scores = variants.map((shape) => (value === undefined ? 0 : scoreOf(shape, value)));
  return scores.indexOf(Math.max(...scores));
}

function scoreOf(shape: Shape, value: Value): number {
  if (!fits(shape, value)) return -Infinity;
  if (shape.kind === "json") return -1e6;
  if (shape.kind === "choice") return 1;
  if (shape.kind === "list" && Array.isArray(value)) {
    return value.every((item, at) => fits(shape.places()[at] ?? shape.item(), item)) ? 1 : 0;
  }
  if (shape.kind !== "group" || !(value instanceof Map)) return 0;
  let score = 0;
  for (const [name, child] of shape.properties()) {
    if (!value.has(name)) score -= shape.required.has(name) ? 0.1 : 0.001;
    else score += fits(child, value.get(name)) ? 1 : -100;
  }
  return score;
}

/** The shape whose controls show the value. */
export const resolved = (shape: Shape, value: Value): Shape =>
  shape.kind === "union" ? (shape.variants[variantFor(shape.variants, value)] ?? anyJson) : shape;

/** The value after a change to another alternative. What that one can show is kept. */
export function converted(value: Value, to: Shape): Value {
  if (to.kind === "group") {
    // It names every field, set or not, so that `variantFor` knows it again.
    const kept = Array.from(to.properties(), ([name, child]): [string, Value] => {
      const item = fieldsOf(value).get(name);
      return [name, fits(child, item) ? item : undefined];
    });
    return withDefaults(to, new Map(kept));
  }
  if (to.kind === "number" && typeof value === "string" && value) return new Typed("number", value);
  if (to.kind === "text" && value instanceof Typed) return value.text;
  if (to.kind === "list" && !Array.isArray(value) && value && fits(to.item(), value))
    return [value];
  return withDefaults(to, value !== null && fits(to, value) ? value : undefined);
}

const kindLabels = {
  text: "Text",
  number: "Number",
  boolean: "Yes or no",
  choice: "Choice",
  list: "List",
  group: "Fields",
  union: "Other",
  json: "JSON",
} as const satisfies Record<Shape["kind"], string>;

/** An alternative's title, else the constant that marks it, else its fields or its kind. */
export function variantLabel(shape: Shape): string {
  if (shape.title) return shape.title;
  const constantOf = (child: Shape) => {
    const [only, other] = child.kind === "choice" ? child.choices : [];
    if (!only || other) return [];
    return [typeof only.value === "string" ? only.value : jsonText(only.value)];
  };
  if (shape.kind !== "group") return constantOf(shape)[0] ?? t(kindLabels[shape.kind]);
  const properties = shape.properties();
  const names = [...new Set([...shape.required, ...properties.keys()])];
  const [constant] = Array.from(properties.values()).flatMap(constantOf);
  return constant ?? (names.slice(0, 3).map(humanize).join(", ") || t("Fields"));
}
