import { ArrowDown, ArrowUp } from "lucide-preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Formatting, type Place } from "../../kit/format/formatter.ts";
import { isScalar, type Json, type JsonObject } from "../../kit/json.ts";
import { Scalar } from "../../kit/record/Scalar.tsx";
import type { List } from "../../kit/result/listing.ts";
import { cellText, placeOf } from "./cells.ts";
import type { Column } from "./columns.ts";
import type { Sort } from "./sort.ts";
import { rowHeight, useVirtualRows } from "./useVirtualRows.ts";
import "./table.css";

interface Props {
  /** The rows to draw, in order. */
  list: List;
  columns: Column[];
  sort?: Sort;
  /** A change scrolls back to the first row. */
  arrangement: string;
  /** The row whose detail is open. */
  opened?: JsonObject;
  onSort(column: string): void;
  onOpen(row: JsonObject): void;
}

/** The table itself. Only the rows in view are in the page. */
export function Grid({ list, columns, sort, arrangement, opened, onSort, onOpen }: Props) {
  const { rows } = list;
  const scroller = useRef<HTMLDivElement>(null);
  const activeRow = useRef<HTMLTableRowElement>(null);
  const wantsFocus = useRef(false);
  const [chosen, choose] = useState(0);
  const active = Math.max(0, Math.min(chosen, rows.length - 1));
  const virtualizer = useVirtualRows(scroller, rows.length, active);

  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    choose(0);
  }, [arrangement]);

  useLayoutEffect(() => {
    if (wantsFocus.current) activeRow.current?.focus({ preventScroll: true });
    wantsFocus.current = false;
  });

  function onKeyDown(event: KeyboardEvent, row: JsonObject) {
    const target = targetOf(event.key, active, rows.length);
    if (target === undefined && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (target === undefined) return onOpen(row);
    wantsFocus.current = target !== active;
    choose(target);
    virtualizer.scrollToIndex(target);
    const next = rows[target];
    if (opened && next) onOpen(next);
  }

  function onClick(row: JsonObject, index: number) {
    choose(index);
    // The click that ends a drag over text is meant for copying.
    if (getSelection()?.type !== "Range") onOpen(row);
  }

  const layout = {
    "--columns": columns
      .map((column) => `minmax(${column.minWidth}px, ${column.width}fr)`)
      .join(" "),
    "--row-height": `${rowHeight}px`,
    minWidth: `calc(${columns.reduce((sum, column) => sum + column.minWidth, 0)}px + 2 * var(--edge))`,
  };
  return (
    <div class="grid" ref={scroller}>
      <table aria-label={list.label} aria-rowcount={rows.length + 1} style={layout}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <Header key={column.name} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody style={{ height: `${rows.length * rowHeight}px` }}>
          {virtualizer.getVirtualIndexes().map((index) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <tr
                key={index}
                ref={index === active ? activeRow : undefined}
                aria-rowindex={index + 2}
                aria-current={row === opened || undefined}
                tabIndex={index === active ? 0 : -1}
                style={{ top: `${index * rowHeight}px` }}
                onClick={() => onClick(row, index)}
                onKeyDown={(event) => onKeyDown(event, row)}
              >
                {columns.map(({ name, alignEnd }) => (
                  <td key={name} class={alignEnd ? "end" : undefined} onPointerEnter={titleIfCut}>
                    <Cell value={row.get(name)} place={placeOf(row, name, list.field)} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function titleIfCut({ currentTarget: cell }: { currentTarget: HTMLElement }) {
  cell.title = cell.scrollWidth > cell.clientWidth ? cell.textContent : "";
}

function targetOf(key: string, from: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: count, Home: -count }[
    key
  ];
  return step === undefined ? undefined : Math.max(0, Math.min(from + step, count - 1));
}

function Header({ column, sort, onSort }: Pick<Props, "sort" | "onSort"> & { column: Column }) {
  const direction = sort?.column === column.name ? sort.direction : undefined;
  const Arrow = direction === "descending" ? ArrowDown : ArrowUp;
  return (
    <th scope="col" aria-sort={direction} class={column.alignEnd ? "end" : undefined}>
      <button type="button" title={column.description} onClick={() => onSort(column.name)}>
        <span>{column.label}</span>
        <Arrow size={12} aria-hidden="true" />
      </button>
    </th>
  );
}

/** More than the widest column can show. */
const maxCellText = 300;

function Cell({ value, place }: { value: Json | undefined; place: Place }) {
  const format = useContext(Formatting);
  if (value === undefined || value === "") return null;
  const isLong = typeof value === "string" && value.length > maxCellText;
  if (isScalar(value) && !isLong) return <Scalar value={value} place={place} />;
  const text = cellText(value, place, format);
  return <>{text.length > maxCellText ? `${text.slice(0, maxCellText)}…` : text}</>;
}
