import { timeOf } from "../../kit/format/dates.ts";
import { isNumber } from "../../kit/json.ts";
import { rawText } from "../table/cells.ts";
import { tsvOf } from "./delimited.ts";
import { type Cell, escaped, fitsSpreadsheet } from "./sheet.ts";

/** Tells Excel, LibreOffice and Google Sheets, each in its own words, which cells are text. */
function htmlCell(cell: Cell): string {
  const raw = rawText(cell);
  // Any other spreadsheet ignores the marks, and would run this.
  const text = /^\s*(=|[+\-@].*[(|!])/s.test(raw) ? `'${raw}` : raw;
  if (isNumber(cell) && fitsSpreadsheet(text)) {
    return `<td x:num="${text}" sdval="${text}">${text}</td>`;
  }
  const isDay = text.length === "YYYY-MM-DD".length && timeOf(text) !== undefined;
  if (text === "" || isDay) return `<td>${text}</td>`;
  const sheets = escaped(JSON.stringify({ 1: 2, 2: text }));
  const lines = escaped(text).replace(/\r?\n/g, '<br style="mso-data-placement:same-cell">');
  return `<td style='mso-number-format:"\\@";white-space:pre-wrap' sdnum="1033;0;@" data-sheets-value="${sheets}">${lines}</td>`;
}

/**
 * Returns whether the browser took the cells. It must run within a click or key press: the copy
 * command, unlike the clipboard API, then works in a sandboxed frame that has no permission.
 */
export function copyCells(rows: Cell[][]): boolean {
  let taken = false;
  const onCopy = (event: ClipboardEvent) => {
    const body = rows.map((cells) => `<tr>${cells.map(htmlCell).join("")}</tr>`).join("");
    event.clipboardData?.setData("text/plain", tsvOf(rows));
    event.clipboardData?.setData("text/html", `<meta charset="utf-8"><table>${body}</table>`);
    event.preventDefault();
    taken = event.clipboardData !== null;
  };
  // Safari copies only while something is selected.
  const decoy = document.body.appendChild(document.createElement("span"));
  decoy.className = "visually-hidden";
  decoy.textContent = "-";
  getSelection()?.selectAllChildren(decoy);
  document.addEventListener("copy", onCopy);
  document.execCommand("copy");
  document.removeEventListener("copy", onCopy);
  decoy.remove();
  return taken;
}
