import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { inspect, notify, request } from "../support/app-talk.ts";
import { hostTests, withProbe } from "../support/host.ts";
import { listen } from "../support/listener.ts";

const test = hostTests(withProbe);

test("the inspector shows an app's messages, faults and two sides, as text", async ({
  host,
  page,
}) => {
  const site = await listen();
  await host.run("probe", "show_app", { word: "<b>bold</b>" });
  const app = await host.app();
  await request(app, "tools/call", { name: "model_only" });
  await request(app, "ui/update-model-context", { content: [{ type: "text", text: "Row 4" }] });
  await app.evaluate(async (origin) => {
    await fetch(`${origin}/data`).catch(() => {});
    new Image().src = `${origin}/image`;
    console.error("<b>Bad</b>", { row: 4 });
    confirm("Sure?");
    Object.assign(document.createElement("a"), { href: "data:,x", download: "x" }).click();
    setTimeout(() => Promise.reject(new Error("Left alone")));
  }, site.origin);

  const show = async (tab) => {
    const inspector = await inspect(host.cards, tab);
    const { violations } = await new AxeBuilder({ page })
      .include(".inspector")
      .options({ iframes: false })
      .setLegacyMode()
      .analyze();
    expect(violations).toEqual([]);
    return inspector;
  };

  await notify(app, "ui/notifications/size-changed", { height: 640 });
  await expect(page.locator("iframe")).toHaveCSS("height", "640px");
  await host.press("Inspect");
  await expect(host.cards.getByRole("list", { name: "Messages" })).toBeInViewport({ ratio: 0.9 });

  const rows = (await show("Messages")).getByRole("listitem");
  await expect(rows.filter({ hasText: "tools/call" })).toHaveText([
    /^\d+\.\d{3} sFrom apptools\/call \d+ B$/,
    /To apptools\/call Error .*model_only/,
  ]);
  const input = rows.filter({ hasText: "tool-input" });
  await input.locator("summary").click();
  await expect(input.locator("pre")).toContainText('"word": "<b>bold</b>"');

  const sandbox = await show("Sandbox");
  await expect(sandbox).toContainText(`Add ${site.origin} to _meta.ui.csp.connectDomains`);
  await expect(sandbox).toContainText(`Add ${site.origin} to _meta.ui.csp.resourceDomains`);
  await expect(sandbox.locator("pre")).toContainText("connect-src 'none';");

  await expect((await show("Console")).getByRole("listitem")).toContainText([
    '<b>Bad</b> {"row":4}',
    "confirm() does nothing in a sandbox",
    "Send ui/download-file.",
    "Uncaught (in promise) Error: Left alone",
  ]);

  const sides = await show("Model and app");
  const model = sides.getByRole("region", { name: "The model sees" });
  await expect(model).toContainText(/Plain words[\s\S]*Row 4/);
  await expect(model).not.toContainText('"own"');
  await expect(sides.getByRole("region", { name: "The app sees" })).toContainText('"own": 2');
  site.close();
});
