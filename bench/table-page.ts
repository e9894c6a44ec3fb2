// The half of `table.ts` that runs in the page. A step ends once the right row is painted on top.
import { AllCommunityModule, createGrid, type GridApi, ModuleRegistry } from "ag-grid-community";

export type Subject = keyof typeof drivers;
export type Step = "draw" | "sort numbers" | "sort text" | "filter" | "search";

type Row = ReturnType<typeof rowOf>;
interface Driver {
  steps: Record<Step, () => unknown>;
  /** Takes back every sort and filter. */
  undo(): unknown;
  topCode(): string | undefined;
  document: Document;
}

const plants = ["Ulsan", "Busan", "Changwon", "Gumi"];
const leastQuantity = 900_000;
/** Names and numbers are nearly all distinct, and in no order: the most work for a sort. */
function rowOf(index: number) {
  const scattered = (factor: number) => ((index + 7) * factor) % 999_983;
  return {
    code: String(index).padStart(7, "0"),
    name: `${index % 5 === 4 ? "Washer" : "Hex bolt"} ${String(scattered(104_729)).padStart(6, "0")}`,
    plant: plants[index % plants.length],
    quantity: scattered(7919),
    weight: scattered(15_485_863) / 100,
    due: `2026-0${1 + (index % 9)}-${10 + (index % 19)}`,
  };
}

const frame = () => new Promise(requestAnimationFrame);
const painted = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));
const box = "width: 1000px; height: 640px; border: 0";

/** The built template, worked through its own controls. Its frame shares the page's thread. */
async function vitrine(rows: Row[], template: string): Promise<Driver> {
  const iframe = document.body.appendChild(document.createElement("iframe"));
  iframe.style.cssText = box;
  const send = (message: object) =>
    iframe.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  await new Promise<void>((ready) => {
    addEventListener("message", ({ data: { id, method } }) => {
      if (method === "ui/initialize") send({ id, result: {} });
      if (method === "ui/notifications/initialized") ready();
    });
    iframe.srcdoc = template;
  });
  const inner = iframe.contentDocument as Document;
  const find = (query: string) => inner.querySelector<HTMLInputElement>(query);
  const type = (query: string, value: string) =>
    Object.assign(find(query) as HTMLInputElement, { value }).dispatchEvent(new Event("input"));
  const params = { content: [], structuredContent: { rows } };
  return {
    document: inner,
    steps: {
      draw: () => send({ method: "ui/notifications/tool-result", params }),
      "sort numbers": () => find('th[aria-label="Weight"]')?.click(),
      "sort text": () => find('th[aria-label="Name"]')?.click(),
      async filter() {
        find('th[aria-label="Quantity"] button')?.click();
        await painted();
        type(".table-test input", String(leastQuantity));
      },
      search: () => type("[type=search]", "washer"),
    },
    async undo() {
      find(".table-chips button")?.click();
      type("[type=search]", "");
      while (find("[aria-sort]")) {
        find("[aria-sort]")?.click();
        await painted();
      }
    },
    topCode: () => find('[data-line="0"] td')?.textContent,
  };
}

/** With its defaults, but no animation. It gets its rows as a copy too, as a message gives them. */
function agGrid(rows: Row[]): Driver {
  ModuleRegistry.registerModules([AllCommunityModule]);
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = box;
  let api: GridApi;
  const sort = (colId: string) => api.applyColumnState({ state: [{ colId, sort: "asc" }] });
  const columnDefs = Object.keys(rowOf(0)).map((field) => ({ field, filter: true }));
  const quantity = { filterType: "number", type: "greaterThanOrEqual", filter: leastQuantity };
  return {
    document,
    steps: {
      draw() {
        const rowData: object[] = structuredClone(rows);
        api = createGrid(element, { columnDefs, rowData, animateRows: false });
      },
      "sort numbers": () => sort("weight"),
      "sort text": () => sort("name"),
      filter: () => api.setFilterModel({ quantity }),
      search: () => api.setGridOption("quickFilterText", "washer"),
    },
    undo() {
      api.setFilterModel(null);
      api.applyColumnState({ defaultState: { sort: null } });
    },
    topCode: () => element.querySelector('[row-index="0"] [col-id="code"]')?.textContent,
  };
}

const drivers = { Vitrine: vitrine, "AG Grid": agGrid };
let driver: Driver;
let tops: Record<Step, Row | undefined>;

async function shows(row: Row | undefined) {
  const deadline = performance.now() + 60_000;
  do await painted();
  while (driver.topCode() !== row?.code && performance.now() < deadline);
  if (driver.topCode() !== row?.code) throw new Error(`Row ${row?.code} never came on top.`);
  await painted();
}

const own = {
  async prepare(subject: Subject, length: number, template: string) {
    const rows = Array.from({ length }, (_, index) => rowOf(index));
    const least = (key: "name" | "weight") => rows.reduce((a, b) => (b[key] < a[key] ? b : a));
    tops = {
      draw: rows[0],
      "sort numbers": least("weight"),
      "sort text": least("name"),
      filter: rows.find(({ quantity }) => quantity >= leastQuantity),
      search: rows.find(({ name }) => name.startsWith("Washer")),
    };
    driver = await drivers[subject](rows, template);
  },
  /** Gives the number of rows in the DOM afterwards. */
  async perform(step: Step) {
    await driver.steps[step]();
    await shows(tops[step]);
    return driver.document.querySelectorAll("tr, [role=row]").length;
  },
  async undo() {
    await driver.undo();
    await painted();
  },
};

declare global {
  var bench: typeof own;
}
globalThis.bench = own;
