// An author's own app, bundled by `vitrine bundle` and served with `--watch`.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { command, samples } from "../support/authors.ts";
import { hostTests } from "../support/host.ts";
import { binary } from "../support/vitrine.ts";

const server = [process.execPath, join(samples, "server.mjs"), binary];
let folder = "";

const test = hostTests(({ dir }) => {
  folder = join(dir, "orders");
  cpSync(join(samples, "orders"), folder, { recursive: true });
  return { watch: folder, command: server };
});

const textOf = (name: string) => readFileSync(join(folder, name), "utf8");
const edit = (name: string, from: string, to: string) =>
  writeFileSync(join(folder, name), textOf(name).replace(from, to));

/** Playwright gives up at once if a frame is replaced while it looks inside, so this looks again. */
const afterReload = (check: () => Promise<void>) => expect(check).toPass({ timeout: 30_000 });

test("a bundled app works with the inlined SDK, reader, table and form", async ({ host, page }) => {
  const checked = await command(["check", "--strict", "--", ...server], { cwd: folder });
  expect(checked.stdout).toBe("authors: 0 errors and 0 warnings in 3 tools and 1 app.\n");
  expect(checked.status).toBe(0);

  await host.run("authors", "list_orders", { item: "Bolt" });
  const app = host.screen;
  const summary = app.locator("#summary");
  await expect(summary).toHaveText("3 orders, the first is 9007199254740993");
  await expect(app.getByRole("heading")).toHaveText("Orders · 발주");
  await expect(app.getByAltText("Mark")).toHaveJSProperty("naturalWidth", 18);
  await expect(app.locator("title")).toHaveJSProperty("text", "</script><!-- <script>");
  // The author's own styles hold, and ours stay off an element that shares a class name with them.
  await expect(summary).toHaveCSS("padding-left", "24px");
  await expect(summary).toHaveCSS("display", "block");
  await expect(summary).toHaveCSS("margin-top", "16px");

  const rows = app.getByRole("row").filter({ has: app.getByRole("gridcell") });
  await app.getByRole("columnheader", { name: /Item/ }).getByText("Item").click();
  await expect(rows).toContainText([/9007199254740993.*Bolt/, /Nut/, /Washer/]);
  await app.getByRole("gridcell", { name: "Washer" }).dblclick();
  await expect(app.locator("#opened")).toHaveText("Opened Washer at number 300");

  const form = app.getByRole("form", { name: "New order" });
  const submit = () => form.getByRole("button", { name: "Submit" }).click();
  await expect(form.getByLabel("Quantity")).toHaveValue("5");
  await submit();
  await expect(form.getByLabel("Item")).toHaveAttribute("aria-invalid", "true");
  await form.getByLabel("Item").fill("Screw");
  await form.getByLabel("Quantity").fill("500");
  await submit();
  await expect(form.getByLabel("Quantity")).toHaveAccessibleDescription(/More than we have/);
  await form.getByLabel("Quantity").fill("12");
  await submit();
  await expect(rows).toContainText([/Nut/, /Screw/, /Washer/]);
  await expect(host.cards.locator(".notice")).toHaveCount(0);

  const panel = app.locator("#orders .screen");
  await expect(panel).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(panel).toHaveCSS("background-color", "rgb(24, 25, 29)");
});

test("--watch follows the app and the server, keeps the input and repeats no write", async ({
  host,
}) => {
  writeFileSync(join(folder, "calls.log"), "");
  const cell = (name: string) => host.screen.getByRole("gridcell", { name, exact: true });
  const heading = host.screen.getByRole("heading");
  await host.run("authors", "list_orders", { item: "Rivet" });
  await expect(cell("Rivet")).toBeVisible();

  edit("app.html", "Orders ·", "Open orders ·");
  await afterReload(() => expect(heading).toHaveText("Open orders · 발주"));
  await expect(cell("Rivet")).toBeVisible();
  await expect(host.cards).toHaveCount(1);

  edit("answer.mjs", "export", "exprot");
  await expect(host.cards.getByRole("alert")).toContainText("SyntaxError");
  edit("answer.mjs", "Washer", "Spring");
  edit("answer.mjs", "exprot", "export");
  await afterReload(() => expect(cell("Spring")).toBeVisible());
  await expect(cell("Rivet")).toBeVisible();
  await expect(host.cards.first().getByRole("button", { name: "Expand" })).toBeVisible();
  expect(textOf("calls.log")).toBe("list_orders Rivet\n".repeat(2));

  writeFileSync(join(folder, "calls.log"), "");
  await host.run("authors", "place_order", { item: "Pin" });
  await expect(cell("Pin")).toBeVisible();
  edit("answer.mjs", "Spring", "Clip");
  edit("app.js", " orders, ", " lines, ");
  await afterReload(() => expect(host.screen.locator("#summary")).toContainText("3 lines"));
  await expect(cell("Spring")).toBeVisible();
  expect(textOf("calls.log")).toBe("place_order Pin\n");
  await host.press("Run again");
  await afterReload(() => expect(cell("Clip")).toBeVisible());
  expect(textOf("calls.log")).toBe("place_order Pin\n".repeat(2));

  await host.screen.getByRole("form").getByLabel("Item").fill("News");
  await host.screen.getByRole("button", { name: "Submit" }).click();
  await afterReload(() => expect(heading).toHaveText("Open orders · 발주 · News"));
  await expect(cell("Pin")).toBeVisible();
});
