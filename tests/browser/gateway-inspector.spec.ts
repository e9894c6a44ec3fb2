// Through the gateway, in a host that we did not write: the official MCP Inspector.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { listen } from "../support/listener.ts";
import { binary, npmServer, root } from "../support/vitrine.ts";

const launcher = "node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js";
let stop: () => Promise<void>;

/** Starts the Inspector with the gateway as its one server, and gives the address of its page. */
async function startInspector() {
  const dir = mkdtempSync(join(tmpdir(), "vitrine-inspector-"));
  const config = (name: string, mcpServers: object) => {
    writeFileSync(join(dir, name), JSON.stringify({ mcpServers }));
    return join(dir, name);
  };
  const servers = config("servers.json", { budget: npmServer("budget-allocator", "--stdio") });
  const args = ["gateway", "--demo", "--config", servers, "--data", join(dir, "data")];
  const own = config("inspector.json", { vitrine: { command: binary, args } });
  // The Inspector takes no port 0 for its page.
  const free = await listen();
  free.close();
  const child = spawn(process.execPath, [join(root, launcher), "--web", "--config", own], {
    env: {
      PATH: process.env.PATH,
      HOME: dir,
      CLIENT_PORT: new URL(free.origin).port,
      MCP_SANDBOX_PORT: "0",
      MCP_APP_ORIGIN_PORT: "0",
      MCP_AUTO_OPEN_ENABLED: "false",
      MCP_INSPECTOR_SECRET_STORE: "memory",
    },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  stop = async () => {
    child.kill();
    await closed;
    rmSync(dir, { recursive: true, force: true });
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+TOKEN=\w+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error("The Inspector ended before it gave its address.");
}

test.afterEach(() => stop());

test("the Inspector draws a demo table and an official example app", async ({ page }) => {
  await page.goto(await startInspector());
  await page.getByRole("switch").press("Space");
  await page.getByText("Apps", { exact: true }).click();
  await page.getByRole("button", { name: "Close monitoring sidebar" }).click();
  const app = page.getByRole("main").frameLocator("iframe").frameLocator("iframe");

  await page.getByRole("button", { name: /^Stock List/ }).click();
  await page.getByTestId("open-app").click();
  await expect(app.getByText("200 of 11,694")).toBeVisible();
  await app.getByRole("combobox", { name: "Plant" }).selectOption("Gumi");
  await app.getByRole("button", { name: "Run", exact: true }).click();
  await expect(app.getByRole("gridcell", { name: "Ulsan" })).toHaveCount(0);
  await expect(app.getByRole("gridcell", { name: "Gumi" }).first()).toBeVisible();

  await page.getByRole("button", { name: /^Get Budget Data/ }).click();
  await expect(app.getByRole("slider")).toHaveCount(5);
  await expect(app.getByText("Marketing").first()).toBeVisible();
});
