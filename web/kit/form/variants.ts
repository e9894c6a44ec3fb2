import { stringifyJson } from "../json.ts";
import type { Shape } from "./shape.ts";
import { fits, type Value } from "./value.ts";

/** The index of the alternative that shows most of the value in controls of its own. */
export function variantFor(variants: Shape[], value: Value): number {
  const scores = variants.map((shape) => {
    if (!fits(shape, value)) return -1;
    if (shape.kind !== "group" || !(value instanceof Map)) return 0;
    return Array.from(shape.properties()).filter(
      ([name, child]) => value.has(name) && fits(child, value.get(name)),
    ).length;
  });
  return scores.indexOf(Math.max(...scores));
}

const kindLabels: Record<Shape["kind"], string> = {
  text: "Text",
  number: "Number",
  boolean: "Yes or no",
  choice: "Choice",
  list: "List",
  group: "Fields",
  union: "Other",
  json: "JSON",
};

/** An alternative's title, else the constant that marks it, else its fields or its kind. */
export function variantLabel(shape: Shape): string {
  if (shape.title) return shape.title;
  if (shape.kind !== "group") return kindLabels[shape.kind];
  const properties = shape.properties();
  for (const child of properties.values()) {
    const [only, other] = child.kind === "choice" ? child.choices : [];
    if (only && !other)
      return typeof only.value === "string" ? only.value : stringifyJson(only.value);
  }
  return Array.from(properties.keys()).slice(0, 3).join(", ") || kindLabels.group;
}
