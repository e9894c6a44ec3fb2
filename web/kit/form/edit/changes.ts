// What a call would change in a record, field by field.
import { diffArrays } from "diff";
import type { Change } from "../../decide/Changes.tsx";
import { isObject, type Json, type JsonObject } from "../../json.ts";
import { childOf, itemOf, labelsIn, type Shape } from "../shape.ts";
import { t } from "../text.ts";
import { tidied } from "../tidy.ts";
import { identityOf, isSame, jsonOf, type Value } from "../value.ts";

type Part = Omit<Change, "argument">;

/** Lists that differ in more items than this are compared place by place. */
const maxEditLength = 200;

/** An argument that is left out, or whose current value is unknown, is no change. */
export function changesBetween(shape: Shape, current: JsonObject, value: Value): Change[] {
  const sent = jsonOf(tidied(shape, value));
  if (shape.kind !== "group" || !isObject(sent)) return [];
  return [...labelsIn(shape)].flatMap(([argument, label]) => {
    const [before, after] = [current.get(argument), sent.get(argument)];
    if (before === undefined || after === undefined) return [];
    const parts = partsOf(childOf(shape, argument), [label], before, after);
    return parts.map((part) => ({ ...part, argument }));
  });
}

function partsOf(shape: Shape | undefined, place: string[], before?: Json, after?: Json): Part[] {
  if (isSame(before, after)) return [];
  if (shape?.kind === "group" && isObject(before) && isObject(after)) {
    const labels = labelsIn(shape);
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) =>
      partsOf(
        childOf(shape, name),
        [...place, labels.get(name) ?? name],
        before.get(name),
        after.get(name),
      ),
    );
  }
  if (shape?.kind === "list" && Array.isArray(before) && Array.isArray(after)) {
    return pairsOf(before, after).flatMap(([old, next]) => {
      const at = next ?? old ?? 0;
      const row = [...place, t("Row {number}", { number: at + 1 })];
      return partsOf(itemOf(shape, at), row, before[old ?? -1], after[next ?? -1]);
    });
  }
  return [{ place, before, after }];
}

/** For each row that is new or edited, by its index, what it was. A new row was empty. */
export function earlierRows(before: Json[], rows: Value[]): Map<number, Json> {
  const pairs = pairsOf(
    before,
    rows.map((row) => jsonOf(row) ?? null),
  );
  return new Map(
    pairs.flatMap(([old, next]) =>
      next === undefined ? [] : [[next, before[old ?? -1] ?? new Map()]],
    ),
  );
}

type Pair = [before?: number, after?: number];

/** The indexes of the items that differ. Removing one item does not change all that follow it. */
function pairsOf(before: Json[], after: Json[]): Pair[] {
  const runs = diffArrays(before.map(identityOf), after.map(identityOf), { maxEditLength }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const pairs: Pair[] = [];
  let [old, next] = [0, 0];
  let removed: number[] = [];
  let added: number[] = [];
  const flush = () => {
    pairs.push(...matched(removed, added, (one, other) => isAlike(before[one], after[other])));
    [removed, added] = [[], []];
  };
  for (const run of runs) {
    if (!run.added && !run.removed) flush();
    for (let step = 0; step < run.count; step++) {
      if (run.removed) removed.push(old);
      if (run.added) added.push(next);
      if (!run.added) old++;
      if (!run.removed) next++;
    }
  }
  flush();
  return pairs;
}

/** A row is taken for an edit of another if they start with the same value, such as a code. */
function isAlike(one?: Json, other?: Json) {
  if (!isObject(one) || !isObject(other)) return false;
  const [first] = one.keys();
  return first !== undefined && isSame(one.get(first), other.get(first));
}

function matched(
  removed: number[],
  added: number[],
  alike: (old: number, next: number) => boolean,
): Pair[] {
  if (removed.length === added.length || removed.length * added.length > maxEditLength ** 2) {
    const length = Math.max(removed.length, added.length);
    return Array.from({ length }, (_, at) => [removed[at], added[at]]);
  }
  const left = new Set(added);
  const pairs = removed.map((old): Pair => {
    const next = [...left].find((next) => alike(old, next));
    left.delete(next ?? -1);
    return [old, next];
  });
  return [...pairs, ...[...left].map((next): Pair => [undefined, next])];
}
