import { plainText } from "../cells.ts";
import { formats } from "../check.ts";
import type { Shape } from "../shape.ts";
import { t } from "../text.ts";
import type { Value } from "../value.ts";

/** What a blank control says. It tells apart null, empty text and not set. */
export function blankText(shape: Shape, value: Value): string {
  if (value === null) return t("Null");
  if (value === "") return t("Empty text");
  const fallback = shape.default ?? "";
  if (typeof fallback === "boolean")
    return t("Default: {value}", { value: t(fallback ? "Yes" : "No") });
  if (fallback !== "") return t("Default: {value}", { value: plainText(fallback) });
  if (shape.kind === "number") {
    const { min, max } = shape.bounds;
    // Generators write the limits of a machine's integers where the author gave none.
    const isMeant = (bound?: string): bound is string => !!bound && Math.abs(Number(bound)) < 1e9;
    if (isMeant(min)) return isMeant(max) ? t("{min} to {max}", { min, max }) : `≥ ${min}`;
    return isMeant(max) ? `≤ ${max}` : "";
  }
  const example = shape.kind === "text" && (shape.example ?? formats.get(shape.format)?.[1]);
  return example ? t("Like {example}", { example }) : "";
}
