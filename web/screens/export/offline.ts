/** What an exported page holds for its script. A cell is its text, or its shown and raw texts. */
export interface PageData {
  rows: (string | [shown: string, raw: string])[][];
  /** Which columns are amounts. */
  amounts: boolean[];
  /** How many rows are drawn at a time. */
  step: number;
  locale: string;
  /** With `{shown}` and `{count}`. */
  countText: string;
}

/**
 * The script of an exported page, which sorts and filters it. Its source is copied into the page,
 * so it may use nothing from outside itself.
 */
export function runOffline() {
  const all = <Found extends Element>(query: string) =>
    Array.from(document.querySelectorAll<Found>(query));
  const byId = (id: string) => document.getElementById(id) as HTMLElement;
  const { rows, amounts, step, locale, countText }: PageData = JSON.parse(byId("data").textContent);
  type Row = PageData["rows"][number];
  const shown = (cell: Row[number] = "") => (typeof cell === "string" ? cell : cell[0]);
  const raw = (cell: Row[number] = "") => (typeof cell === "string" ? cell : cell[1]);
  const fold = (cell: Row[number] = "") => String(cell).normalize("NFKC").toLowerCase();
  const collator = new Intl.Collator(locale, { numeric: true });

  function compare(a: string, b: string) {
    const numeral = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
    const [isA, isB] = [numeral.test(a), numeral.test(b)];
    if (!isA || !isB) {
      const areTimes = /^\d{4}-\d\d-\d\dT/.test(a) && /^\d{4}-\d\d-\d\dT/.test(b);
      const later = areTimes && Date.parse(a) - Date.parse(b);
      return Number(isB) - Number(isA) || later || collator.compare(a, b);
    }
    const rough = Number(a) - Number(b);
    if (rough || /e/i.test(a + b)) return rough || 0;
    const scaled = (text: string) => {
      const [whole, fraction = ""] = text.split(".");
      return BigInt(whole + fraction.padEnd(a.length + b.length, "0"));
    };
    return Math.sign(Number(scaled(a) - scaled(b)));
  }

  /** Text to find, or a comparison such as ">= 100". */
  function passes(cell: Row[number] | undefined, filter: string) {
    const [, operator, operand] = /^([<>]=?|=)\s*(.*)/.exec(filter) ?? [];
    if (operator === undefined) return fold(cell).includes(fold(filter));
    if (!operand) return true;
    const isDay = /^\d{4}-\d\d-\d\d$/.test(operand);
    const text = isDay ? raw(cell).slice(0, 10) : raw(cell);
    const order = Math.sign(compare(fold(text), fold(operand.replace(/,(?=\d{3}\b)/g, ""))));
    return text !== "" && operator.includes("<=>".charAt(order + 1));
  }

  let sorted = rows;
  let limit = step;
  function draw() {
    const terms = fold((byId("search") as HTMLInputElement).value).split(/\s+/);
    const filters = all<HTMLInputElement>("thead input").map((input) => input.value.trim());
    const kept = sorted.filter(
      (row) =>
        filters.every((filter, at) => !filter || passes(row[at], filter)) &&
        terms.every((term) => !term || row.some((cell) => fold(cell).includes(term))),
    );
    const body = document.createDocumentFragment();
    for (const row of kept.slice(0, limit)) {
      const line = body.appendChild(document.createElement("tr"));
      row.forEach((cell, at) => {
        const className = amounts[at] ? "end" : "";
        Object.assign(line.insertCell(), { textContent: shown(cell), className });
      });
    }
    byId("rows").replaceChildren(body);
    byId("more").hidden = kept.length <= limit;
    byId("count").textContent = countText
      .replace("{shown}", kept.length.toLocaleString(locale))
      .replace("{count}", rows.length.toLocaleString(locale));
  }

  all<HTMLElement>("th").forEach((header, at, headers) => {
    header.addEventListener("click", () => {
      const was = header.getAttribute("aria-sort");
      for (const other of headers) other.removeAttribute("aria-sort");
      sorted = rows;
      if (was !== "descending") {
        header.setAttribute("aria-sort", was ? "descending" : "ascending");
        sorted = rows.slice().sort((first, second) => {
          const [a, b] = [raw(first[at]), raw(second[at])];
          return a && b ? compare(a, b) * (was ? -1 : 1) : Number(!a) - Number(!b);
        });
      }
      draw();
    });
  });
  addEventListener("input", () => {
    limit = step;
    draw();
  });
  byId("more").addEventListener("click", () => {
    limit += step;
    draw();
  });
  document.body.className = "live";
  draw();
}
