// One HTML file that needs nothing else. Where scripts are off, it still shows its first rows.
import { locale } from "../../kit/i18n.ts";
import { rawText } from "../table/cells.ts";
import { type PageData, runOffline } from "./offline.ts";
import { type About, escaped, type Sheet } from "./sheet.ts";
import { t } from "./text.ts";

const step = 1000;
const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
const style = `
:root { color-scheme: light dark; --line: #8884; --soft: light-dark(#555864, #b0b3bd) }
body { margin: 24px; font: 14px/1.45 system-ui, sans-serif }
h1 { margin: 0 0 8px; font-size: 22px }
dl { display: flex; flex-wrap: wrap; gap: 8px 28px; margin: 0 0 20px }
dt, #count { color: var(--soft); font-size: 12px }
dd { margin: 0; overflow-wrap: anywhere }
table { margin: 12px 0; border-spacing: 0; font-variant-numeric: tabular-nums }
thead { position: sticky; top: 0; background: Canvas }
th, td { max-width: 40em; padding: 6px 10px; text-align: start; vertical-align: top }
td { border-bottom: 1px solid var(--line); white-space: pre-wrap }
.end { text-align: end }
tbody tr:hover { background: #8881 }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer }
[aria-sort=ascending] button::after { content: " ↑" / "" }
[aria-sort=descending] button::after { content: " ↓" / "" }
input, #more { padding: 4px 8px; border: 1px solid #888a; border-radius: 6px; font: inherit }
thead td { padding-top: 0 }
thead input { box-sizing: border-box; width: 100%; min-width: 5em }
#count { margin-left: 12px }
body:not(.live) .tool { display: none }
@media print { .tool { display: none } thead { position: static } }`;

/** `shown` gives a cell's text as the user reads it. */
export function pageOf(sheet: Sheet, about: About, shown: (row: number, column: number) => string) {
  const data: PageData = {
    rows: sheet.rows.map((cells, row) =>
      cells.map((cell, column) => {
        const [text, raw] = [shown(row, column), rawText(cell)];
        return text === raw ? raw : [text, raw];
      }),
    ),
    amounts: sheet.columns.map(({ kind }) => kind === "amount"),
    step,
    locale: locale.value,
    countText: t("{shown} of {count} rows", { shown: "{shown}", count: "{count}" }),
  };
  const side = (column: number) => (data.amounts[column] ? ' class="end"' : "");
  const facts = about.facts.map(
    ([label, text]) => `<div><dt>${escaped(label)}</dt><dd>${escaped(text)}</dd></div>`,
  );
  const headers = sheet.columns.map(
    ({ label }, at) => `<th scope="col"${side(at)}><button>${escaped(label)}</button></th>`,
  );
  const filters = sheet.columns.map(({ label, kind }) => {
    const name = escaped(t("Filter {label}", { label }));
    const example = kind === "amount" ? "&gt; 100" : t("Filter");
    return `<td><input size="1" aria-label="${name}" placeholder="${example}"></td>`;
  });
  const firstRows = sheet.rows.slice(0, step).map((cells, row) => {
    const tds = cells.map((_, at) => `<td${side(at)}>${escaped(shown(row, at))}</td>`);
    return `<tr>${tds.join("")}</tr>`;
  });
  const cut = t("Without scripts, only the first {count} rows are shown.", { count: step });
  return `<!doctype html>
<html lang="${escaped(locale.value)}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(about.title)}</title><style>${style}</style></head>
<body><main><h1>${escaped(about.title)}</h1><dl>${facts.join("")}</dl>
<div class="tool"><input id="search" type="search" aria-label="${t("Search")}" placeholder="${t("Search")}"><span id="count" role="status"></span></div>
<table><thead><tr>${headers.join("")}</tr><tr class="tool">${filters.join("")}</tr></thead>
<tbody id="rows">${firstRows.join("\n")}</tbody></table>
<button id="more" hidden>${t("Show more rows")}</button>
${sheet.rows.length > step ? `<noscript>${cut}</noscript>` : ""}</main>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>(${runOffline})()</script></body></html>
`;
}
