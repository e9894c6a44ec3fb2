import { labelsOf, propertyOf } from "../../kit/field.ts";
import { type Formatter, verbatim } from "../../kit/format/formatter.ts";
import { isNumber, isScalar, type JsonObject } from "../../kit/json.ts";
import { holdsAmounts, keysOf } from "../../kit/record/rows.ts";
import type { List } from "../../kit/result/listing.ts";
import { cellText, placeOf } from "./cells.ts";

export interface Column {
  name: string;
  label: string;
  description?: string;
  alignEnd: boolean;
  /** In pixels: what its values need, and how far it may shrink before the table scrolls. */
  width: number;
  minWidth: number;
}

/** The table shows no more; a row's detail has every field. */
export const maxColumns = 100;
const sampleSize = 60;
const maxTextWidth = 480;
const minTextWidth = 150;
const cellPadding = 22;
/** Room for a badge's padding, a flag's dot or a header's arrow. */
const ornament = 14;

export function columnsOf({ rows, field }: List, format: Formatter): Column[] {
  const measure = textMeasurer();
  const labels = labelsOf([...keysOf(rows)].slice(0, maxColumns), field);
  return Array.from(labels, ([name, label]) => {
    const own = propertyOf(field, name);
    let needed = 0;
    let digits = 0;
    for (const row of sampleOf(rows, name)) {
      const value = row.get(name);
      const text = cellText(value, placeOf(row, name, field), format);
      const width = measure(text) + (own?.enum || typeof value === "boolean" ? ornament : 0);
      needed = Math.max(needed, Math.min(width, maxTextWidth));
      if (isNumber(value)) digits = Math.max(digits, Math.min(width, maxTextWidth));
    }
    const header = Math.min(measure(label) * 0.94, minTextWidth) + ornament;
    // A number is never cut short; long text is.
    const least = Math.max(header, digits, needed <= minTextWidth * 1.2 ? needed : minTextWidth);
    return {
      name,
      label,
      description: own?.description,
      alignEnd: holdsAmounts(rows, name),
      width: Math.ceil(Math.max(least, needed)) + cellPadding,
      minWidth: Math.ceil(least) + cellPadding,
    };
  });
}

/** The first rows, and those with the longest value and the largest number. */
function sampleOf(rows: JsonObject[], name: string): JsonObject[] {
  const longest = { row: rows[0], size: 0 };
  const largest = { row: rows[0], size: 0 };
  for (const row of rows) {
    const value = row.get(name) ?? null;
    if (value === null || !isScalar(value)) continue;
    const text = verbatim(value, { name });
    if (text.length > longest.size) Object.assign(longest, { row, size: text.length });
    const size = isNumber(value) ? Math.abs(Number(text)) : 0;
    if (size > largest.size) Object.assign(largest, { row, size });
  }
  return [...rows.slice(0, sampleSize), longest.row, largest.row].filter((row) => !!row);
}

function textMeasurer() {
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) throw new Error("The browser cannot measure text.");
  const style = getComputedStyle(document.body);
  canvas.font = `${style.getPropertyValue("--font-text-sm-size")} ${style.fontFamily}`;
  // Cells use tabular figures, which a canvas lacks: "4" is about as wide as those.
  return (text: string) => canvas.measureText(text.slice(0, 200).replace(/\d/g, "4")).width;
}
