// Frames that are loaded before their card is there.
import { expect } from "@playwright/test";
import { boards } from "../support/boards.ts";
import { hostTests } from "../support/host.ts";

const test = hostTests(() => ({ demo: true, servers: { boards } }));

const outerFrames = (page) => page.mainFrame().childFrames();
/** The spare one, once the frame within it has loaded. */
async function spareOf(page) {
  await expect.poll(() => outerFrames(page).at(-1)?.childFrames().length).toBe(1);
  const outer = outerFrames(page).at(-1);
  await outer.childFrames()[0].waitForLoadState();
  return outer;
}
const requestsOf = (page) => {
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  return (pattern) => paths.filter((path) => pattern.test(path));
};

test("a form loads its app's frame, and the app runs there only after Run", async ({
  host,
  page,
}) => {
  const asked = requestsOf(page);
  await host.openForm("boards", "board");
  const spare = await spareOf(page);
  expect(await spare.childFrames()[0].content()).not.toContain("<script");
  await expect(page.locator("iframe")).toHaveCount(0);

  await host.press("Run");
  const app = await host.app();
  expect(app.parentFrame()).toBe(spare);
  await expect.poll(() => spare.childFrames().length).toBe(1);
  await expect(host.cards.locator("iframe")).toHaveCSS("height", "320px");
  await expect
    .poll(() => app.evaluate(() => heard.map(({ method }) => method)))
    .toContain("ui/notifications/tool-result");
  const { width } = await host.cards.locator("iframe").boundingBox();
  expect(await app.evaluate(() => innerWidth)).toBe(Math.round(width));
  for (const pattern of [/^\/view\//, /\/templates\//, /\/views$/])
    expect(asked(pattern)).toHaveLength(1);
});

test("a built-in screen is loaded whole before its result", async ({ host, page }) => {
  await host.openForm("demo", "list_plants");
  const [screen] = (await spareOf(page)).childFrames();
  await screen.evaluate(() => Object.assign(globalThis, { wasSpare: true }));
  await host.press("Run");
  await expect(host.screen.getByRole("grid")).toBeVisible();
  expect(await screen.evaluate(() => [wasSpare, !!document.querySelector("[role=grid]")])).toEqual([
    true,
    true,
  ]);
});

test("a spare frame that the server does not give the view is removed", async ({ host, page }) => {
  await host.openForm("boards", "board");
  const spare = await spareOf(page);
  // The server keeps only a sign-in's newest.
  await page.route("**/api/calls/*/views", (route) => route.continue({ postData: "{}" }));
  await host.press("Run");
  await host.app();
  expect(spare.isDetached()).toBe(true);
  expect(outerFrames(page)).toHaveLength(1);
});

test("where frames cannot be moved, the card takes its app from the cache", async ({
  host,
  page,
}) => {
  await page.addInitScript(() => {
    for (const kind of [Element, DocumentFragment]) delete kind.prototype.moveBefore;
  });
  const sizes = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => name.includes("/api/templates/"))
        .map(({ transferSize }) => transferSize),
    );
  await host.openForm("boards", "board");
  await expect.poll(sizes).toEqual([expect.any(Number)]);
  expect(outerFrames(page)).toEqual([]);
  await host.press("Run");
  await host.app();
  const [prefetched, used] = await sizes();
  expect(prefetched).toBeGreaterThan(0);
  expect(used).toBe(0);
});
