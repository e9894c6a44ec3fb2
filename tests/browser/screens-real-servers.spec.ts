// Servers that know nothing of Vitrine, with no hints.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import readWorkbook from "read-excel-file/node";
import { type Host, hostTests } from "../support/host.ts";
import { npmServer, root } from "../support/vitrine.ts";

let folder: string;
const at = (name: string) => join(folder, "files", name);

const test = hostTests(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "vitrine-servers-")));
  mkdirSync(at("docs"), { recursive: true });
  writeFileSync(at("stock.csv"), "code,name,qty\n007,Hex bolt,1200\n");
  writeFileSync(at("docs/notes.md"), "# Notes\n\nOrder nuts, bolts and pins.\n");
  const quirky = join(root, "tests/interop/servers/quirky.mjs");
  return {
    servers: {
      files: npmServer("filesystem", at("")),
      memory: { ...npmServer("memory"), env: { MEMORY_FILE_PATH: join(folder, "memory.jsonl") } },
      quirky: { command: process.execPath, args: [quirky] },
    },
  };
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Opens the card of a call that has run. */
async function show(host: Host, server: string, tool: string, args: object | string = {}) {
  const call = await host.vitrine.api.run(server, tool, args);
  await host.open(`/c/${call.conversationId}`);
  return host.screen;
}

test("server-filesystem's listings and CSV files are tables", async ({ host }) => {
  const cells = async (tool: string, path: string) =>
    (await show(host, "files", tool, { path: at(path) })).getByRole("gridcell");
  await expect(await cells("list_directory", "")).toHaveText([
    "docs",
    "directory",
    "stock.csv",
    "file",
  ]);
  await expect(await cells("directory_tree", "")).toContainText([
    "docs",
    "docs/notes.md",
    "stock.csv",
  ]);
  await expect(await cells("read_text_file", "stock.csv")).toHaveText(["007", "Hex bolt", "1,200"]);
  await host.screen.getByText("read as CSV").click();
  await expect(host.screen.getByText("007,Hex bolt,1200")).toBeVisible();
});

test("a new run's ticked rows reach the model, and its file the disk [B43, B46]", async ({
  host,
  page,
}) => {
  writeFileSync(at("docs/low.csv"), "id,name\n1,Nut\n9007199254740993,=육각 볼트\n");
  const call = await host.vitrine.api.run("files", "read_text_file", { path: at("stock.csv") });
  await host.open(`/c/${call.conversationId}`);
  const { screen } = host;
  await screen.getByRole("textbox", { name: "Path" }).fill(at("docs/low.csv"));
  await page.keyboard.press("Enter");
  await screen
    .getByRole("rowheader", { name: "2", exact: true })
    .click({ position: { x: 8, y: 8 } });
  const told = async () => {
    const { contextJson } = await host.vitrine.api.get(`/api/calls/${call.id}/model-view`);
    return JSON.parse(contextJson)?.content[0].text;
  };
  await expect
    .poll(told)
    .toMatch(/low\.csv.*1 selected.*"name"\]\n\[9007199254740993,"=육각 볼트"\]$/s);

  await screen.getByRole("button", { name: "Export" }).click();
  await screen.getByRole("button", { name: /^Excel/ }).click();
  const download = page.waitForEvent("download");
  await host.press("Download");
  const [{ data }] = await readWorkbook(await (await download).createReadStream());
  expect(data).toEqual([
    ["ID", "Name"],
    [1, "Nut"],
    ["9007199254740993", "=육각 볼트"],
  ]);
});

test("server-filesystem's facts are a record, and a document stays text", async ({ host }) => {
  let screen = await show(host, "files", "get_file_info", { path: at("stock.csv") });
  await expect(screen.getByRole("term")).toContainText(["Size", "Modified", "Is file"]);
  await expect(screen.getByRole("definition")).toContainText(["32", /\d, 20\d\d, /, "Yes"]);
  screen = await show(host, "files", "read_text_file", { path: at("docs/notes.md") });
  await expect(screen.getByText("Order nuts, bolts and pins.")).toHaveCount(1);
  await expect(screen.getByRole("grid")).toHaveCount(0);
});

test("server-memory's graph is two tables", async ({ host }) => {
  const { api } = host.vitrine;
  const entities = ["Ann", "Acme"].map((name) => ({
    name,
    entityType: "party",
    observations: ["Buys"],
  }));
  await api.run("memory", "create_entities", { entities });
  const relations = [{ from: "Ann", to: "Acme", relationType: "works at" }];
  await api.run("memory", "create_relations", { relations });
  const screen = await show(host, "memory", "read_graph");
  const cells = (name: string) => screen.getByRole("grid", { name }).getByRole("gridcell");
  await expect(cells("Entities")).toHaveText(["Ann", "party", "Buys", "Acme", "party", "Buys"]);
  await expect(cells("Relations")).toHaveText(["Ann", "Acme", "works at"]);
});

test("an id beyond 2^53 comes back to the record with its digits [B43]", async ({ host }) => {
  await host.run("quirky", "mirror", '{"id":9007199254740993}');
  await expect(host.screen.getByRole("definition").getByText("9007199254740993")).toBeVisible();
});

test("bytes that are not UTF-8 are marked, and the rest is shown [B44]", async ({ host }) => {
  await host.run("quirky", "bad_bytes");
  await expect(host.screen.getByRole("note")).toContainText("not valid UTF-8");
  await expect(host.screen.getByText(/^a\ufffd+ /)).toBeVisible();
});
