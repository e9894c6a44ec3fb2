import { plainText } from "../cells.ts";
import { formats } from "../check.ts";
import type { Shape } from "../shape.ts";
import { t } from "../text.ts";
import type { Value } from "../value.ts";

/** Wider bounds guard against nonsense, and tell the user nothing. */
const widestRange = 10_000;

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
    return min && max && Number(max) - Number(min) <= widestRange
      ? t("{min} to {max}", { min, max })
      : "";
  }
  const example = shape.kind === "text" && (shape.example ?? formats.get(shape.format)?.[1]);
  return example ? t("Like {example}", { example }) : "";
}
