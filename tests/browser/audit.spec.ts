// The audit page: one action from its message to its result, the filter and the exports.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { chatTests } from "../support/chat-page.ts";

const test = chatTests((probe) => ({ servers: { probe: probe.config() } }));

test.use({ timezoneId: "Asia/Seoul" });

test("an edited call is followed from the message to the result, and exported", async ({
  host,
  chat,
  page,
}) => {
  await host.vitrine.api.run("probe", "big");
  await host.open();
  chat.provider.will(
    { calls: [{ tool: "save_note", args: { text: "Milk" } }] },
    { text: "Saved." },
  );
  await chat.say("Note that we need <b>milk</b>");
  await host.sheet.getByRole("button", { name: "Edit" }).click();
  await host.sheet.getByRole("textbox").fill("우유");
  await host.press("Approve");
  await chat.answered("Saved.");
  const conversation = new URL(page.url()).pathname.slice("/c/".length);

  await host.go("Audit");
  await host.press("Filter");
  await page.getByLabel("Decision").selectOption("Edited");
  await page.getByLabel("From").fill("2020-01-01T09:00");
  await host.press("Apply");
  await expect(page).toHaveURL(/decision=edited&since=2020-01-01T00%3A00/);
  await expect(page.getByRole("row")).toHaveCount(2);
  await page.getByRole("row", { name: "save_note" }).click();
  await host.press("Show the result");
  const steps = page.getByRole("list", { name: "Trail" }).locator("> li");
  await expect(steps).toHaveText([
    /^Message.*Note that we need <b>milk<\/b>/,
    /^Needs approvalAsked.*Milk/,
    /^Replaced/,
    /^RunningEdited.*우유/,
    /^Done/,
    /^Result.*우유/,
  ]);

  const [file] = await Promise.all([page.waitForEvent("download"), host.press("Export CSV")]);
  expect(parse(readFileSync(await file.path()), { bom: true, columns: true })).toMatchObject([
    { outcome: "running", arguments: '{"text":"우유"}' },
    { outcome: "done" },
  ]);

  await host.vitrine.api.text("DELETE", `/api/conversations/${conversation}`);
  await page.reload();
  await expect(page.getByLabel("From")).toHaveValue("2020-01-01T09:00");
  await page.getByRole("row", { name: "save_note" }).click();
  await expect(steps).toContainText([
    "deleted with its conversation",
    "Milk",
    "우유",
    "no longer stored",
  ]);
  await host.press("Clear");
  await expect(page.getByRole("row", { name: "big" })).toBeVisible();
});
