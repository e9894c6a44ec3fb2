import { isNumber as looksNumeric } from "lossless-json";
import { plainNumber } from "./cells.ts";
import { check } from "./check.ts";
import { childOf, itemOf, type Shape } from "./shape.ts";
import { isSame, Typed, type Value, withDefaults } from "./value.ts";
import { resolved } from "./variants.ts";

/** What a form holds as it is sent: numbers in JSON's spelling, and no rows that were left blank. */
export function tidied(declared: Shape, value: Value): Value {
  const shape = resolved(declared, value);
  if (value instanceof Typed && value.kind === "number" && !looksNumeric(value.text)) {
    return new Typed("number", plainNumber(value.text) ?? value.text);
  }
  if (shape.kind === "group" && value instanceof Map) {
    return new Map(
      Array.from(value, ([name, item]) => {
        const child = childOf(shape, name);
        return [name, child ? tidied(child, item) : item];
      }),
    );
  }
  if (shape.kind !== "list" || !Array.isArray(value)) return value;
  const fresh = withDefaults(shape.item(), undefined);
  // A blank row that is valid may be meant.
  const isLeftOver = check(shape.item(), fresh).length > 0;
  const isBlank = (item: Value) => item === undefined || (isLeftOver && isSame(item, fresh));
  const items = value
    .filter((item, at) => at < shape.places().length || !isBlank(item))
    .map((item, at) => tidied(itemOf(shape, at), item));
  return items.slice(0, items.findLastIndex((item) => item !== undefined) + 1);
}
