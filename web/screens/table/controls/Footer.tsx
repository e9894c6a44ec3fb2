import { Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { JsonObject } from "../../../kit/json.ts";
import type { TableModel } from "../model/table.ts";
import { totalsOf } from "../model/totals.ts";
import { t } from "../text.ts";

/** How much of the server's list a table holds. */
export interface Extent {
  /** Whether the server has, or may have, rows that are not loaded. */
  partial: boolean;
  total?: number;
}

export function countText(table: TableModel, { partial, total }: Extent): string {
  const count = table.data.value.rows.length;
  const shown = table.matching.value.length;
  const isFiltered = table.filters.value.length > 0 || table.search.value !== "";
  if (!partial) {
    return isFiltered
      ? t("{shown} of {count} row|{shown} of {count} rows", { shown, count })
      : t("{count} row|{count} rows", { count });
  }
  const loaded =
    total !== undefined && total > count
      ? t("{count} of {total} rows loaded", { count, total })
      : t("{count} row loaded|{count} rows loaded", { count });
  return isFiltered ? t("{shown} shown · {loaded}", { shown, loaded }) : loaded;
}

interface Props {
  table: TableModel;
  extent: Extent;
  /** The controls that load further rows. */
  paging?: ComponentChildren;
  /** What the last copy came to. */
  copied: string;
  onCopy(withHeaders: boolean): void;
  onOpen(row: JsonObject): void;
  rowActions?(row: JsonObject): ComponentChildren;
}

/** The row count, and what can be done with the selection. */
export function Footer({ table, extent, paging, copied, onCopy, onOpen, rowActions }: Props) {
  const data = table.data.value;
  const { rows, columns } = table.selected.value;
  const [row, other] = rows;
  const [column, second] = columns;
  const sums = useMemo(
    () => (other && !second && column?.kind === "amount" ? totalsOf(rows, column, "sum") : []),
    [rows, columns],
  );
  const sum = column && sums.map((total) => data.shownTotal(total, column.name)).join(" · ");
  return (
    <div class="table-footer">
      <span class="table-count" role="status">
        {countText(table, extent)}
      </span>
      {paging}
      <span class="table-copied" aria-live="polite">
        {copied}
      </span>
      {row && (
        <fieldset class="table-selection" aria-label={t("Selection")}>
          {other && <span>{t("{count} rows selected", { count: rows.length })}</span>}
          {sum && <b>{t("Sum: {sum}", { sum })}</b>}
          <button type="button" class="button ghost small" onClick={() => onCopy(false)}>
            <Copy size={14} aria-hidden="true" />
            {t("Copy")}
          </button>
          {other ? (
            <button type="button" class="button ghost small" onClick={() => onCopy(true)}>
              {t("Copy with headers")}
            </button>
          ) : (
            <>
              <button type="button" class="button small" onClick={() => onOpen(row)}>
                {t("Open")}
              </button>
              {rowActions?.(row)}
            </>
          )}
        </fieldset>
      )}
    </div>
  );
}
