import { ArrowDown, ArrowUp, ChevronDown, Funnel } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Column } from "../model/columns.ts";
import { boundedWidth, nextSort } from "../model/layout.ts";
import type { TableModel } from "../model/table.ts";
import { t } from "../text.ts";
import { followDrag } from "./drag.ts";
import { Tick } from "./Tick.tsx";
import { textMeasurer, widthOf } from "./widths.ts";

interface Props {
  table: TableModel;
  /** The column that has the keyboard, or -1. */
  active: number;
  activeId: string;
  onMenu(column: Column, header: HTMLElement): void;
}

/** How far a press may stray, in pixels, and still be a click. */
const slack = 5;

/** Fixes every column as it stands, so that only this one changes. Returns what widens it. */
export function startResize(table: TableModel, header: Element) {
  const headers = Array.from(header.parentElement?.querySelectorAll("[data-column]") ?? []);
  const columns = table.visible.peek();
  const widths = headers.map((one) => one.getBoundingClientRect().width);
  return (by: number) =>
    table.setColumns(
      columns.map(({ name }, at) => ({
        column: name,
        width: boundedWidth((widths[at] ?? 0) + (headers[at] === header ? by : 0)),
      })),
    );
}

export function Header({ table, active, activeId, onMenu }: Props) {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const hasDragged = useRef(false);
  const columns = table.visible.value;
  const sort = table.sort.value;
  const ticks = table.tickedRows.value.length;

  function onPress(event: PointerEvent, from: number) {
    const header = event.currentTarget as HTMLElement;
    const isGrip = (event.target as Element).matches(".grid-grip");
    hasDragged.current = isGrip;
    if (event.button !== 0 || (event.pointerType === "touch" && !isGrip)) return;
    if (isGrip) {
      const resize = startResize(table, header);
      return followDrag(event, ({ clientX }) => resize(clientX - event.clientX));
    }
    let to = from;
    const onMove = ({ clientX }: PointerEvent) => {
      hasDragged.current ||= Math.abs(clientX - event.clientX) > slack;
      const headers = Array.from(header.parentElement?.querySelectorAll("[data-column]") ?? []);
      to = Math.max(
        0,
        headers.findLastIndex((one) => one.getBoundingClientRect().left < clientX),
      );
      if (hasDragged.current) setDrag({ from, to });
    };
    followDrag(event, onMove, () => {
      setDrag(undefined);
      const [moved, target] = [columns[from], columns[to]];
      if (hasDragged.current && moved && target) table.move(moved.name, target.name);
    });
  }

  function onClick(event: MouseEvent, column: Column) {
    if (hasDragged.current) return;
    if ((event.target as Element).closest("button")) {
      return onMenu(column, event.currentTarget as HTMLElement);
    }
    table.arrange({ sort: nextSort(sort, column.name, event.shiftKey) });
  }

  return (
    <tr aria-rowindex={1} data-line={-1}>
      <th scope="col" aria-label={t("Row")}>
        <Tick on={ticks > 0} mixed={ticks < table.matching.value.length} />
      </th>
      {columns.map((column, at) => {
        const { name, label } = column;
        const rank = sort.findIndex((key) => key.column === name);
        const direction = sort[rank] && (sort[rank].descending ? "descending" : "ascending");
        const Arrow = direction === "descending" ? ArrowDown : ArrowUp;
        const isFiltered = table.filters.value.some((filter) => filter.column === name);
        const Menu = isFiltered ? Funnel : ChevronDown;
        const classes = [
          column.kind === "amount" && "end",
          at === active && "active",
          at === drag?.from && "dragged",
          at === drag?.to && at !== drag.from && (at < drag.from ? "drop-before" : "drop-after"),
        ];
        return (
          <th
            key={name}
            scope="col"
            id={at === active ? activeId : undefined}
            class={classes.filter(Boolean).join(" ")}
            title={column.description}
            aria-label={label}
            aria-sort={direction}
            data-column={at}
            onPointerDown={(event) => onPress(event, at)}
            onClick={(event) => onClick(event, column)}
            onContextMenu={(event) => {
              event.preventDefault();
              onMenu(column, event.currentTarget);
            }}
          >
            <span class="grid-label">{label}</span>
            {direction && (
              <span class="grid-sort" data-rank={sort.length > 1 ? rank + 1 : undefined}>
                <Arrow size={12} aria-hidden="true" />
              </span>
            )}
            <button
              type="button"
              tabIndex={-1}
              class={isFiltered ? "filtered" : undefined}
              aria-label={t("Sort and filter")}
              aria-haspopup="dialog"
            >
              <Menu size={13} aria-hidden="true" />
            </button>
            <span
              class="grid-grip"
              aria-hidden="true"
              onDblClick={() => table.setColumns([{ column: name, width: fitted(table, column) }])}
            />
          </th>
        );
      })}
    </tr>
  );
}

const fitted = (table: TableModel, column: Column) =>
  boundedWidth(widthOf(table.data.peek(), column, textMeasurer()).wanted);
