import { Inbox, Search, SearchX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext, useMemo, useRef, useState } from "preact/hooks";
import { Formatting } from "../../kit/format/formatter.ts";
import type { JsonObject } from "../../kit/json.ts";
import type { List } from "../../kit/result/listing.ts";
import { EmptyState } from "../views/EmptyState.tsx";
import { Locale, useCount } from "../views/locale.ts";
import { columnsOf, maxColumns } from "./columns.ts";
import { Grid } from "./Grid.tsx";
import { searcher } from "./search.ts";
import { nextSort, type Sort, sortRows } from "./sort.ts";
import "./table.css";

interface Props {
  list: List;
  /** Shows the list's label, to tell it from another. */
  titled: boolean;
  /** Whether the server has rows that are not loaded. */
  partial: boolean;
  /** Shown beside the row count. */
  facts?: ComponentChildren;
  opened?: JsonObject;
  onOpen(row: JsonObject): void;
}

/** One list: its count, its search box and its sortable table. */
export function Table({ list, titled, partial, facts, opened, onOpen }: Props) {
  const format = useContext(Formatting);
  const locale = useContext(Locale);
  const count = useCount();
  const [sort, setSort] = useState<Sort>();
  const [query, setQuery] = useState("");

  const columns = useMemo(() => columnsOf(list, format), [list, format]);
  const search = useMemo(() => searcher(format, list.field), [format, list.field]);
  const sorted = useMemo(() => sortRows(list.rows, sort, locale), [list.rows, sort, locale]);
  const rows = useMemo(() => search(sorted, query), [search, sorted, query]);

  // The table keeps its height during a search, so that the box does not move under the typing.
  const section = useRef<HTMLElement>(null);
  const [heldHeight, holdHeight] = useState<number>();
  function onSearch(text: string) {
    holdHeight(text === "" ? undefined : (heldHeight ?? section.current?.offsetHeight));
    setQuery(text);
  }

  const searching = query.trim() !== "";
  const loaded = `${count(list.rows.length)} ${list.rows.length === 1 ? "row" : "rows"}`;
  const acts = [sort && "sort", searching && "search"].filter(Boolean);
  return (
    <section
      class="table"
      aria-label={list.label}
      ref={section}
      style={{ height: heldHeight && `${heldHeight}px` }}
    >
      <header class="table-bar">
        {titled && <h2>{list.label}</h2>}
        <span class="table-count" role="status">
          {searching ? `${count(rows.length)} of ${loaded}` : loaded}
          {partial && " loaded"}
        </span>
        {facts}
        {list.rows.length > 1 && (
          <label class="table-search">
            <Search size={14} aria-hidden="true" />
            <input
              type="search"
              placeholder="Search"
              aria-label={titled ? `Search ${list.label}` : "Search rows"}
              value={query}
              onInput={(event) => onSearch(event.currentTarget.value)}
            />
          </label>
        )}
      </header>
      {rows.length > 0 ? (
        <Grid
          list={{ ...list, rows }}
          columns={columns}
          sort={sort}
          arrangement={JSON.stringify([sort, query])}
          opened={opened}
          onSort={(column) => setSort(nextSort(sort, column))}
          onOpen={onOpen}
        />
      ) : searching ? (
        <EmptyState icon={SearchX}>No row matches “{query.trim()}”</EmptyState>
      ) : (
        <EmptyState icon={Inbox}>No {titled ? list.label.toLowerCase() : "results"}</EmptyState>
      )}
      {partial && acts.length > 0 && (
        <p class="table-note" role="note">
          The {acts.join(" and ")} {acts.length > 1 ? "cover" : "covers"} only the {loaded} loaded
          so far.
        </p>
      )}
      {columns.length === maxColumns && (
        <p class="table-note" role="note">
          The table shows at most {maxColumns} columns. Open a row to see all its fields.
        </p>
      )}
    </section>
  );
}
