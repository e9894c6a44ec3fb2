// What the user keeps of a call's arguments without opening its form.
import { childOf, type Shape } from "../form/shape.ts";
import { isObject, type Json, type JsonObject } from "../json.ts";

export interface Selection {
  /** By list argument, once a tick has been changed. */
  ticked: ReadonlyMap<string, ReadonlySet<number>>;
  /** By text argument, once a hunk of its diff has been decided. */
  texts: ReadonlyMap<string, string>;
}

export const everything: Selection = { ticked: new Map(), texts: new Map() };

/** The arguments that are lists of like things. In a tuple or a box, no item can be dropped. */
export function listsIn(args: JsonObject, shape: Shape | undefined): Map<string, Json[]> {
  const lists = new Map<string, Json[]>();
  for (const [name, items] of args) {
    const list = shape?.kind === "group" && childOf(shape, name);
    if (!list || !Array.isArray(items) || list.picker?.kind === "bbox") continue;
    const isFixed =
      list.kind === "list" && (list.places().length > 0 || list.length.min === list.length.max);
    if (!isFixed && (items.length > 1 || items.some(isObject))) lists.set(name, items);
  }
  return lists;
}

export function selected(args: JsonObject, { ticked, texts }: Selection): JsonObject {
  return new Map(
    Array.from(args, ([name, value]) => {
      const kept = ticked.get(name);
      if (kept && Array.isArray(value)) return [name, value.filter((_, at) => kept.has(at))];
      return [name, texts.get(name) ?? value];
    }),
  );
}
