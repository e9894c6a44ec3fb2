// Whole turns, from the chat box to the screen, against a scripted provider of each API.
import { expect } from "@playwright/test";
import { chatTests } from "../support/chat-page.ts";
import { ask } from "../support/demo.ts";
import { apis, Hold } from "../support/provider.ts";

const test = chatTests((probe) => ({ demo: true, servers: { probe: probe.config() } }));

const heardOf = (app, name) =>
  app.evaluate(
    (name) =>
      heard
        .filter(({ method }) => method === `ui/notifications/${name}`)
        .map(({ params }) => params),
    name,
  );
const lastResult = ({ provider }) =>
  provider.last.messages.findLast(({ role }) => role === "tool").results[0].text;

for (const api of apis) {
  test.describe(api, () => {
    test.beforeEach(async ({ host, chat }) => {
      await host.open();
      await chat.choose(api);
    });

    test("an answer streams with its screen, and “order these” knows the selection", async ({
      host,
      chat,
      page,
    }) => {
      const args = { plant: "Ulsan", low_only: true };
      const [first, second, third] = (await ask(host, "list_stock", args)).items;
      const hold = new Hold("are **low**");
      chat.provider.will(
        {
          text: "Let me look.",
          calls: [{ tool: "list_stock", args }],
          usage: { input: 1200, output: 30 },
        },
        { text: "These are **low** in Ulsan.", hold, usage: { input: 1500, output: 12 } },
      );
      await chat.say("Which materials are low in Ulsan?");
      await expect(chat.replies).toHaveText(["Let me look.", "These are low"]);
      await expect(chat.box).toBeFocused();
      await expect(host.screen.getByRole("gridcell", { name: first.material })).toBeVisible();
      hold.release();
      await chat.answered("These are low in Ulsan.");
      await expect(chat.feed.locator("> :visible")).toContainText([
        "Which materials",
        "Let me look.",
        "Stock",
        "in Ulsan.",
        `${api} · 2,700 tokens in, 42 out`,
      ]);
      await expect(page).toHaveTitle("Which materials are low in Ulsan? · Vitrine");

      const reported = page.waitForResponse(
        (response) =>
          response.url().endsWith("/context") &&
          response.request().postData().includes(third.material),
      );
      await host.screen.getByRole("gridcell", { name: second.material }).click();
      await host.screen
        .getByRole("gridcell", { name: third.material })
        .click({ modifiers: ["Shift"] });
      await reported;
      chat.provider.will(({ messages }) => {
        const codes = [first, second, third].map(({ material }) => material);
        return { text: `Ordering ${codes.filter((code) => messages.at(-1).text.includes(code))}.` };
      });
      await chat.say("Order these");
      await chat.answered(`Ordering ${second.material},${third.material}.`);
    });

    test("a read's partial input reaches its app, and a write's only after an edited approval", async ({
      host,
      chat,
      probe,
    }) => {
      const [read, write] = [new Hold("Half"), new Hold("Mod")];
      chat.provider.will(
        { calls: [{ tool: "show_app", args: { word: "Half and whole" } }], hold: read },
        { calls: [{ tool: "wipe", args: { text: "Model's" } }], hold: write },
        { text: "Wiped." },
      );
      await chat.say("Show, then wipe");
      await expect(host.cards.getByRole("status")).toHaveText("Preparing");
      const reader = await host.app();
      await expect
        .poll(async () => (await heardOf(reader, "tool-input-partial")).at(-1))
        .toEqual({ arguments: { word: "Half" } });
      expect(probe.calls("show_app")).toEqual([]);
      read.release();
      await expect
        .poll(() => heardOf(reader, "tool-input"))
        .toEqual([{ arguments: { word: "Half and whole" } }]);

      await expect(host.cards.getByRole("status")).toHaveText(["Done", "Preparing"]);
      const writer = await host.app();
      write.release();
      await expect(host.sheet).toContainText(/Asked byModel.*Model's/);
      expect(await writer.evaluate(() => JSON.stringify(heard))).not.toContain("tool-input");
      await host.press("Edit");
      await host.sheet.getByLabel("Text").fill("Mine");
      await host.press("Approve");
      await chat.answered("Wiped.");
      await expect(host.cards.getByRole("status")).toHaveText(["Done", "Done"]);
      expect(probe.calls("wipe")).toEqual([{ text: "Mine" }]);
      expect(lastResult(chat)).toContain("Mine");
    });

    test("a turn goes on with the tab closed, and is picked up with nothing missing or doubled", async ({
      host,
      chat,
      page,
      probe,
    }) => {
      const [before, after] = [new Hold("One, "), new Hold("Three, ")];
      chat.provider.will(
        { text: "One, two.", calls: [{ tool: "big" }], hold: before },
        { text: "Three, four.", hold: after },
      );
      await chat.say("Count");
      await expect(chat.replies).toHaveText("One,");
      const address = page.url();
      await page.goto("about:blank");
      before.release();
      await after.reached;
      await page.goto(address);
      await expect(chat.replies).toHaveText(["One, two.", "Three,"]);
      await expect(host.button("Stop")).toBeVisible();
      after.release();
      await chat.answered("four.");
      await expect(chat.replies).toHaveText(["One, two.", "Three, four."]);
      await expect(host.cards).toHaveCount(1);
      expect(probe.calls("big")).toHaveLength(1);
    });

    test("B53: Stop ends a call and a half-written one, and the conversation goes on", async ({
      host,
      chat,
      probe,
    }) => {
      chat.provider.will({ calls: [{ tool: "slow" }] });
      await chat.say("Count the shelves");
      await expect(host.cards).toContainText("Counting shelves");
      await host.press("Stop");
      await expect(host.cards).toContainText("The call was cancelled.");
      await expect.poll(() => probe.received()).toContain("notifications/cancelled");

      chat.provider.will({
        calls: [{ tool: "show_app", args: { word: "Half way" } }],
        stallAfter: "Half",
      });
      await chat.say("Show the app");
      await expect(host.cards).toHaveCount(2);
      const app = await host.app();
      await host.press("Stop");
      await chat.provider.last.closed;
      await expect.poll(() => heardOf(app, "tool-cancelled")).toHaveLength(1);
      await expect(chat.feed.locator("> :visible")).toContainText([
        "Count the",
        "Cancelled",
        "Stopped",
        "Show the",
        "Cancelled",
        "Stopped",
      ]);

      chat.provider.will({ text: "Still here." });
      await chat.say("Hello?");
      await chat.answered("Still here.");
      expect(lastResult(chat)).toMatch(/cancel|stop/i);
    });

    test("a stream that breaks says so, keeps the message and can be retried", async ({
      host,
      chat,
      page,
    }) => {
      chat.provider.will({ text: "The stock is fine.", breakAfter: "The stock" });
      await chat.say("How is the stock?");
      await expect(page.getByRole("alert")).toContainText(/could not finish.*(broke|ended|cut)/s);
      await expect(chat.replies).toHaveText("The stock");
      await page.reload();
      chat.provider.will({ text: "It is fine." });
      await host.press("Retry");
      await chat.answered("It is fine.");
      await expect(page.getByRole("alert")).toBeHidden();
      await expect(chat.said).toHaveText("How is the stock?");
    });
  });
}
