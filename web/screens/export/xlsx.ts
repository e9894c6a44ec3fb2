// Writes the few parts of ECMA-376 that a table needs. Libraries for it take numbers as doubles.
import { strToU8, zipSync } from "fflate";
import { wallClock } from "../../kit/format/dates.ts";
import { isNumber } from "../../kit/json.ts";
import { rawText } from "../table/cells.ts";
import { isNumeral } from "../table/model/numerals.ts";
import { type Cell, escaped, fitsSpreadsheet, type Sheet } from "./sheet.ts";
import { t } from "./text.ts";

const schemas = "http://schemas.openxmlformats.org";
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const relation = `${schemas}/officeDocument/2006/relationships`;
export const xlsxType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

const maxCellLength = 32_767;
const maxSheetColumns = 16_384;
const maxDecimals = 15;
/** Indexes into `cellXfs`. An amount's is `amount` plus its decimals. */
const styles = { header: 1, text: 2, date: 3, time: 4, whole: 5, amount: 6 };

function stylesXml() {
  const decimals = Array.from({ length: maxDecimals + 1 }, (_, count) => count);
  const firstCustom = 164;
  const formats = decimals.map((count) => {
    const code = count ? `#,##0.${"0".repeat(count)}` : "#,##0";
    return `<numFmt numFmtId="${firstCustom + count}" formatCode="${code}"/>`;
  });
  const style = (format: number, font = 0, more = "") =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"${more}/>`;
  const cells = [
    style(0),
    style(49, 1, ' applyFont="1" quotePrefix="1"'),
    style(49, 0, ' quotePrefix="1"'),
    style(14),
    style(22),
    style(1),
    ...decimals.map((count) => style(firstCustom + count)),
  ];
  const font = '<sz val="11"/><name val="Calibri"/>';
  const fill = (type: string) => `<fill><patternFill patternType="${type}"/></fill>`;
  return `<styleSheet ${main}><numFmts count="${formats.length}">${formats.join("")}</numFmts>
<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
<fills count="2">${fill("none")}${fill("gray125")}</fills><borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${cells.length}">${cells.join("")}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

const letters = (index: number): string =>
  (index >= 26 ? letters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

/** XML cannot hold most control characters, so the format writes them as `_x001B_`. */
const xmlText = (text: string) =>
  escaped(text)
    .replace(
      /_(?=x[\da-f]{4}_)|(?![\t\n\r\x7f-\x9f])[\p{Cc}\p{Cs}\ufffe\uffff]/giu,
      (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replaceAll("\r", "&#13;");

function textCell(at: string, text: string, style: number) {
  if (text.length > maxCellLength) {
    const cause = "Cell {at} has more than the {count} characters that Excel holds. Use CSV.";
    throw new Error(t(cause, { at, count: maxCellLength }));
  }
  return `<c r="${at}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${xmlText(text)}</t></is></c>`;
}

type Clock = ReturnType<typeof wallClock>;

function cellXml(at: string, cell: Cell, kind: string | undefined, clock: Clock) {
  const text = rawText(cell);
  if (text === "") return "";
  if (typeof cell === "boolean") return `<c r="${at}" t="b"><v>${Number(cell)}</v></c>`;
  if ((isNumber(cell) || (kind === "amount" && isNumeral(text))) && fitsSpreadsheet(text)) {
    const decimals = text.split(".")[1]?.length ?? 0;
    const isPlain = !/e/i.test(text) && decimals <= maxDecimals;
    const own = kind === "amount" ? styles.amount + decimals : decimals ? 0 : styles.whole;
    return `<c r="${at}" s="${isPlain ? own : 0}"><v>${text}</v></c>`;
  }
  // Excel's calendar is wrong before 1901.
  const time = kind === "date" && text > "1901" ? clock(text) : undefined;
  if (time === undefined) return textCell(at, text, styles.text);
  const serial = (time - Date.UTC(1899, 11, 30)) / 86_400_000;
  const style = text.length === "YYYY-MM-DD".length ? styles.date : styles.time;
  return `<c r="${at}" s="${style}"><v>${serial}</v></c>`;
}

function sheetXml({ columns, rows }: Sheet, clock: Clock) {
  if (columns.length > maxSheetColumns) {
    const cause = "The table has more than the {count} columns that Excel holds. Use CSV.";
    throw new Error(t(cause, { count: maxSheetColumns }));
  }
  const names = columns.map((_, index) => letters(index));
  const widths = columns.map(({ label }, index) => {
    const texts = [label, ...rows.slice(0, 1000).map((cells) => rawText(cells[index]))];
    const sizes = texts.map((text) => text.slice(0, 60).replace(/[\u1100-\uffff]/g, "mm").length);
    const width = Math.min(Math.max(...sizes) * 1.15 + 4, 60).toFixed(1);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const header = columns.map(({ label }, at) => textCell(`${names[at]}1`, label, styles.header));
  const body = rows.map((cells, index) => {
    const row = index + 2;
    const xml = cells.map((cell, at) =>
      cellXml(`${names[at]}${row}`, cell, columns[at]?.kind, clock),
    );
    return `<row r="${row}">${xml.join("")}</row>`;
  });
  const range = `A1:${names.at(-1)}${rows.length + 1}`;
  return `<worksheet ${main}><dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join("")}</cols><sheetData><row r="1">${header.join("")}</row>${body.join("")}</sheetData>
<autoFilter ref="${range}"/><ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
}

/** Excel refuses a workbook whose sheets have long, equal or reserved names, or certain marks. */
function sheetNames(sheets: Sheet[]) {
  const taken = new Set(["history", ""]);
  return sheets.map(({ name }, index) => {
    const fit = name.replace(/[\\/?*[\]:'\p{Cc}\p{Cs}\u{10000}-\u{10ffff}]/gu, " ").trim();
    const short = fit.slice(0, 28);
    const own = taken.has(short.toLowerCase()) ? `${short} ${index + 1}`.trim() : short;
    taken.add(own.toLowerCase());
    return own;
  });
}

const relationsXml = (targets: [type: string, path: string][]) =>
  `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
    .map(
      ([type, path], at) =>
        `<Relationship Id="rId${at + 1}" Type="${relation}/${type}" Target="${path}"/>`,
    )
    .join("")}</Relationships>`;

/**
 * No cell is a formula. A number that Excel would round is written as text. Excel has no place for
 * a zone, so times are those of `timeZone`.
 */
export function xlsxOf(sheets: Sheet[], timeZone?: string): Uint8Array {
  const clock = wallClock(timeZone);
  const pathOf = (index: number) => `worksheets/sheet${index + 1}.xml`;
  const paths = sheets.map((_, index) => pathOf(index));
  const typed = (path: string, type: string) =>
    `<Override PartName="/xl/${path}" ContentType="${xlsxType.replace(/sheet$/, type)}+xml"/>`;
  const listed = sheetNames(sheets).map(
    (name, at) => `<sheet name="${xmlText(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${typed("workbook.xml", "sheet.main")}
${typed("styles.xml", "styles")}${paths.map((path) => typed(path, "worksheet")).join("")}</Types>`,
    "_rels/.rels": relationsXml([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relation}"><bookViews><workbookView/></bookViews><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationsXml([
      ...paths.map((path): [string, string] => ["worksheet", path]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": stylesXml(),
    ...Object.fromEntries(
      sheets.map((sheet, index) => [`xl/${pathOf(index)}`, sheetXml(sheet, clock)]),
    ),
  };
  const head = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(head + xml)]);
  return zipSync(Object.fromEntries(files), { level: 3 });
}
