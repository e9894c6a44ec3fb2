import Big from "big.js";
import { isNumber, isObject, type Json } from "../../json.ts";
import type { Run } from "./found.ts";

const label = /^((grand )?totals?|sum|합계|총계):?$/i;

/**
 * Makes a remark of a last row that is labelled as the total and adds up, since it would be sorted
 * among the rows and summed a second time.
 */
export function withTotalAside(run: Run): Run {
  if (!Array.isArray(run.value) || run.value.length < 3) return run;
  const rows = run.value.slice(0, -1).filter(isObject);
  const last = run.value.at(-1);
  const [title, ...cells] = isObject(last) ? [...last].filter(([, cell]) => cell !== null) : [];
  if (!label.test(String(title?.[1]))) return run;

  const amountOf = (cell: Json | undefined) =>
    isNumber(cell) && /^[-\d.]{1,40}$/.test(cell.value) ? cell.value : 0;
  const addsUp = ([name, total]: [string, Json]) =>
    amountOf(total) !== 0 &&
    rows.reduce((sum, row) => sum.plus(amountOf(row.get(name))), Big(0)).eq(amountOf(total));
  if (!cells.some(addsUp)) return run;
  const aside = [title?.[1], ...cells.map(([name, cell]) => `${name} ${cell}`)].join(" · ");
  return { ...run, value: rows, asides: [...(run.asides ?? []), aside] };
}
