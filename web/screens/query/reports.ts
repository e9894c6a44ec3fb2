// What the screen tells its host: the state to keep, and what the model should know.
import { effect } from "@preact/signals";
import type { Host } from "../app/host.ts";
import { rawText } from "../table/cells.ts";
import type { TableModel } from "../table/model/table.ts";
import type { QueryState } from "./state.ts";
import { conditionsOf } from "./tool.ts";

const maxReportedRows = 20;
const maxReportedText = 200;
const settleMs = 300;

const cut = (text: string) =>
  text.length > maxReportedText ? `${text.slice(0, maxReportedText)}…` : text;

function tableContext(table: TableModel) {
  const { list, rows } = table.data.value;
  const selected = table.selected.value;
  const columns = table.visible.value;
  return {
    list: list.label,
    rowsLoaded: rows.length,
    rowsShown: table.matching.value.length,
    search: table.search.value || undefined,
    filters: table.filters.value,
    sort: table.sort.value,
    groupedBy: table.group.value?.column,
    rowsSelected: selected.rows.length,
    selectedColumns: selected.columns.map(({ name }) => name),
    selection: selected.rows
      .slice(0, maxReportedRows)
      .map((row) =>
        Object.fromEntries(columns.map(({ name }) => [name, cut(rawText(row.get(name)))])),
      ),
  };
}

function modelContext({ runner, tables }: QueryState) {
  const { args, listing, partial, total } = runner.loaded.value;
  const conditions = conditionsOf(runner.tool, args);
  return {
    tool: runner.tool?.name,
    conditions: Object.fromEntries(conditions.map(({ name, text }) => [name, cut(text)])),
    serverHasMoreRows: partial,
    totalRows: total,
    tables: tables.models.value.slice(0, listing?.lists.length ?? 0).map(tableContext),
  };
}

/** Calls `report` on each change of the value, as JSON, after its first. */
function onChange(read: () => object, report: (value: object, json: string) => void) {
  let last: string | undefined;
  return effect(() => {
    const json = JSON.stringify(read());
    if (last !== undefined && json !== last) report(JSON.parse(json), json);
    last = json;
  });
}

/** A card that nobody touches reports nothing. Returns what ends the reports. */
export function startReports(host: Host, state: QueryState) {
  let timer: number | undefined;
  const ends = [
    onChange(
      () => state.viewState(),
      (own) => host.saveViewState({ ...host.viewState, ...own }),
    ),
    onChange(
      () => modelContext(state),
      (context, json) => {
        const text = `What the user now sees on the query screen, with at most ${maxReportedRows} selected rows: ${json}`;
        clearTimeout(timer);
        timer = setTimeout(() => host.setModelContext(text, context), settleMs);
      },
    ),
  ];
  return () => {
    for (const end of ends) end();
    clearTimeout(timer);
  };
}
