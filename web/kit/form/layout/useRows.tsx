import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Pager, usePage } from "../../decide/Pager.tsx";
import { check } from "../check.ts";
import { useFocusWithin } from "../controls/focus.ts";
import { Add, Problems } from "../controls/parts.tsx";
import { NamesCodes, type Slot } from "../controls/props.ts";
import type { ShapeOf } from "../shape.ts";
import { isWithin, itemsOf, type Problem, pathTo, type Value, withDefaults } from "../value.ts";

const pageSize = 50;
/** Each code that is named costs a call, so only those of the first rows are. */
const namedRows = 10;

/** What lists and grids share: adding and removing, paging, and where the keyboard goes then. */
export function useRows(slot: Slot<ShapeOf<"list">>) {
  const { shape, value, onChange, problems, path, required } = slot;
  const [root, focus] = useFocusWithin<HTMLDivElement>();
  const [, redraw] = useState({});
  const namesCodes = useContext(NamesCodes);
  const fresh = () => withDefaults(shape.item(), undefined);

  const given = itemsOf(value);
  const places = value === undefined || value === null ? 0 : shape.places().length;
  const padded = Array.from({ length: Math.max(given.length, places) }, (_, at) => given[at]);
  // A list that is needed offers a first row, which becomes real when it is typed in. Lists
  // within lists do not, or one that contains itself would have no end.
  const offersRow = required && padded.length === 0 && value !== null && !path.includes("[");
  // A row that is valid as it stands would look as if it were sent.
  const needsInput = (item: Value) => item === undefined || check(shape.item(), item).length > 0;
  const items = offersRow && shape.length.max > 0 && needsInput(fresh()) ? [fresh()] : padded;
  const page = usePage(items.length, pageSize);

  const rowOf = (problem: Problem) => {
    const at = Number.parseInt(problem.path.slice(path.length + 1), 10);
    return at < items.length && isWithin(problem, pathTo(path, at)) ? at : -1;
  };
  const firstBad = problems.find((problem) => rowOf(problem) >= 0);
  const known = useRef(new WeakSet<Problem>());
  useLayoutEffect(() => {
    const isNew = firstBad && !known.current.has(firstBad);
    known.current = new WeakSet(problems);
    if (isNew) page.show(rowOf(firstBad));
  });

  // Items have no identity, so a removal draws them afresh rather than shift their controls' state.
  const generation = useRef(0);
  const show = (at: number, column = "") => {
    page.show(at);
    focus(`[data-row="${at}"]:not(:scope [data-row] *) ${column}`);
    redraw({});
  };
  const replace = (next: Value[], at: number, column?: string) => {
    generation.current++;
    onChange(next);
    if (next.length > 0) show(Math.min(at, next.length - 1), column);
    else focus(":scope > .form-key");
  };
  const canAdd = items.length < shape.length.max;
  const add = () => {
    const isTuple = items.length === 0 && shape.places().length > 0;
    const next = isTuple
      ? withDefaults({ ...shape, default: undefined }, undefined)
      : [...items, fresh()];
    onChange(next, pathTo(path, items.length));
    show(items.length);
  };

  return {
    root,
    items,
    replace,
    remove: (at: number) => replace(items.toSpliced(at, 1), at),
    /** Goes to a row, and adds one for a step past the last. */
    goTo(at: number, column?: string) {
      if (at >= 0 && at < items.length) show(at, column);
      else if (at === items.length && canAdd) add();
    },
    problems: Array.isArray(value) && (
      <Problems problems={problems.filter((problem) => rowOf(problem) < 0)} path={path} />
    ),
    drawn: (draw: (item: Value, at: number) => ComponentChildren) =>
      items.slice(page.start, page.end).map((item, offset) => (
        <NamesCodes.Provider
          key={`${generation.current}:${page.start + offset}`}
          value={namesCodes && page.start + offset < namedRows}
        >
          {draw(item, page.start + offset)}
        </NamesCodes.Provider>
      )),
    footer: (adding: string, note?: ComponentChildren) => (
      <div class="form-key">
        {canAdd && <Add onClick={add}>{adding}</Add>}
        {note}
        <Pager page={page} />
      </div>
    ),
  };
}
