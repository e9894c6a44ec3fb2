// For tests that work the demo company's screens in the real host.

import { expect } from "@playwright/test";
import axe from "axe-core";
import type { Host } from "./host.ts";

/** Runs a tool of the demo behind the page's back, and gives its data. */
export async function ask({ vitrine: { api } }: Host, tool: string, args: object = {}) {
  const call = await api.run("demo", tool, args);
  expect(call, call.message).toMatchObject({ state: "done" });
  return JSON.parse(await api.text("GET", `/api/calls/${call.id}/result`)).structuredContent;
}

export const button = (host: Host, name: string | RegExp) =>
  host.screen.getByRole("button", { name, exact: true });

/** Presses a button of the screen, and approves the write that it asks for. */
export async function commit(host: Host, name: string) {
  await button(host, name).click();
  await host.press("Approve");
  await expect(host.sheet).toBeHidden();
}

/** Nothing serious by axe in the last card's screen, and nothing off its side. */
export async function expectUsable(host: Host, where: string) {
  // AxeBuilder gives a frame one second to take its script, and then skips it.
  const main = host.screen.locator("main");
  const frame = await (await main.elementHandle())?.ownerFrame();
  await frame?.evaluate(axe.source);
  const { violations, passes } = await main.evaluate((root) =>
    window.axe.run(root, { resultTypes: ["violations"] }),
  );
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(serious, where).toEqual([]);
  const excess = await host.screen
    .locator("html")
    .evaluate((box) => box.scrollWidth - box.clientWidth);
  expect.soft(excess, where).toBe(0);
}
