import { expect } from "@playwright/test";
import { boards, conversationOf } from "../support/boards.ts";
import { hostTests } from "../support/host.ts";

const test = hostTests(() => ({ servers: { boards } }));

const press = (card, name) => card.getByRole("button", { name, exact: true }).click();
const scrollOf = (page) =>
  page.locator(".scroller").evaluate((box) => [box.scrollTop, box.scrollHeight]);
const toldMode = (app) =>
  app.evaluate(() => heard.findLast(({ params }) => params?.displayMode)?.params.displayMode);

/** Opens a conversation of boards, with all their apps at their full height. */
async function openBoards(host, count) {
  await host.open(await conversationOf(host.vitrine, Array(count).fill({})));
  await expect(host.cards).toHaveCount(count);
  for (const card of await host.cards.all()) {
    await expect(card.locator("iframe")).toHaveCSS("height", "320px");
  }
}

/** The server's name is what the user sees at that point of the window, and no frame. */
async function expectServerShown(card) {
  const name = card.locator(".card-server");
  await expect(name).toHaveText("boards");
  const onTop = (name) => {
    const { x, y, width, height } = name.getBoundingClientRect();
    return name.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  await expect.poll(() => name.evaluate(onTop)).toBe(true);
}

test("fullscreen holds the page still, and Escape leaves it with the app as it was", async ({
  host,
  page,
}) => {
  await openBoards(host, 3);
  const app = await host.app();
  await app.getByLabel("Scratch").fill("typed");
  const before = await scrollOf(page);

  await press(host.cards.last(), "Fullscreen");
  await expect(host.cards).toHaveCount(1);
  await expect.poll(() => toldMode(app)).toBe("fullscreen");
  const header = await host.cards.locator("header").boundingBox();
  const frame = await host.cards.locator("iframe").boundingBox();
  expect([frame.x, frame.width, frame.y + frame.height]).toEqual([0, 1360, 860]);
  expect(frame.y).toBeGreaterThanOrEqual(header.y + header.height);
  await expectServerShown(host.cards);

  await page.mouse.move(600, 20);
  await page.mouse.wheel(0, -400);
  for (let step = 0; step < 12; step++) {
    await page.keyboard.press("Shift+Tab");
    await expect(page.locator(":focus:not(.fullscreen, .fullscreen *)")).toHaveCount(0);
  }
  expect(await scrollOf(page)).toEqual(before);

  await host.button("Exit fullscreen").press("Escape");
  await expect(host.cards).toHaveCount(3);
  await expect(host.cards.last().getByRole("button", { name: "Fullscreen" })).toBeFocused();
  await expect.poll(() => toldMode(app)).toBe("inline");
  expect(await scrollOf(page)).toEqual(before);

  await press(host.cards.last(), "Fullscreen");
  await app.getByLabel("Scratch").press("Escape");
  await expect(host.cards).toHaveCount(3);
  await expect(app.getByLabel("Scratch")).toHaveValue("typed");
});

test("the approval sheet shows beside fullscreen, and takes the first Escape", async ({
  host,
  page,
}) => {
  await host.run("boards", "board");
  const app = await host.app();
  await press(host.cards, "Fullscreen");
  const denied = app.evaluate(() => callTool("pin_note"));
  await expect(host.sheet).toBeVisible();
  await expect(page).toHaveTitle(/^Approval needed/);
  await page.keyboard.press("Escape");
  await expect(host.button("Exit fullscreen")).toBeVisible();
  await host.press("Review");
  await host.press("Deny");
  expect(JSON.stringify(await denied)).toContain("denied");

  const approved = app.evaluate(() => callTool("pin_note"));
  await host.press("Approve");
  expect((await approved).result.content[0].text).toBe("Ran pin_note");

  await host.press("Edit and repeat");
  await expect(host.button("Run")).toBeFocused();
});

test("picture-in-picture stays while the feed moves, for one card at a time", async ({
  host,
  page,
}) => {
  await openBoards(host, 3);
  const [first, , last] = await host.cards.all();
  const app = await host.app(last);
  await app.getByLabel("Scratch").fill("typed");
  const before = await scrollOf(page);
  await press(last, "Picture-in-picture");
  await expect.poll(() => toldMode(app)).toBe("pip");
  expect(await scrollOf(page)).toEqual(before);
  const place = await last.boundingBox();
  await page.locator(".scroller").evaluate((box) => box.scrollTo(0, 0));
  expect(await last.boundingBox()).toEqual(place);
  await expectServerShown(last);

  await last.locator("header").hover({ position: { x: 150, y: 20 } });
  await page.mouse.down();
  await page.mouse.move(place.x + 100, place.y + 20);
  await expect.poll(async () => (await last.boundingBox()).x).toBeLessThan(place.x);
  await page.mouse.move(300, 600, { steps: 3 });
  await page.mouse.up();
  await expect(last).toHaveClass(/bottom left/);
  await press(last, "Move to the next corner");
  await expect.poll(() => last.boundingBox()).toMatchObject({ x: 20, y: 20 });

  await press(first, "Picture-in-picture");
  await expect.poll(() => toldMode(app)).toBe("inline");
  await expect(app.getByLabel("Scratch")).toHaveValue("typed");
  await host.press("Bring it back");
  await expect(host.button("Picture-in-picture")).toHaveCount(3);
});

test("one card stays in the side panel, through later calls and a reload", async ({
  host,
  page,
}) => {
  await openBoards(host, 2);
  const [first, second] = await host.cards.all();
  const app = await host.app(first);
  await app.getByLabel("Scratch").fill("typed");
  await press(first, "Keep in the side panel");
  const room = () => app.evaluate(() => heard.findLast((one) => one.params?.containerDimensions));
  await expect
    .poll(async () => (await room())?.params.containerDimensions.height)
    .toBeGreaterThan(600);
  const panel = await first.boundingBox();
  const { x, width } = await second.boundingBox();
  expect(x + width).toBeLessThan(panel.x);

  const calls = `/api/conversations/${page.url().split("/").at(-1)}/calls`;
  await host.vitrine.api.post(calls, { server: "boards", tool: "board", argumentsJson: "{}" });
  await expect(host.cards).toHaveCount(3);
  await press(first, "Fullscreen");
  await press(first, "Exit fullscreen");
  await expect.poll(() => toldMode(app)).toBe("inline");
  expect(await first.boundingBox()).toEqual(panel);
  await expect(app.getByLabel("Scratch")).toHaveValue("typed");

  await page.reload();
  await expect.poll(() => first.boundingBox()).toEqual(panel);
  await expect((await host.app(first)).getByLabel("Scratch")).toBeVisible();
  await press(second, "Keep in the side panel");
  await expect.poll(() => second.boundingBox()).toEqual(panel);
  await expect(host.button("Back to the conversation")).toHaveCount(1);

  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => second.boundingBox()).toMatchObject({ x: 0, width: 375 });
  const parts = [page.locator(".top-bar"), second, page.locator(".scroller")];
  const [bar, kept, feed] = await Promise.all(parts.map((part) => part.boundingBox()));
  expect(kept.y).toBeGreaterThanOrEqual(bar.y + bar.height);
  expect(feed.y).toBeGreaterThanOrEqual(kept.y + kept.height);
  await host.press("Bring it back");
  await expect(second.locator("iframe")).toHaveCSS("height", "320px");
});

test("an app is not reset when the feed is drawn again, or its mode changes [B23]", async ({
  host,
  page,
}) => {
  await host.run("boards", "board");
  const card = page.locator("article").first();
  const app = await host.app(card);
  await app.getByLabel("Scratch").fill("typed");
  await app.evaluate(() =>
    ask("ui/message", { role: "user", content: [{ type: "text", text: "Hi" }] }),
  );
  await press(card, "Edit and repeat");
  await host.press("Run");
  await expect(host.cards).toHaveCount(2);
  for (const button of [
    "Raw JSON",
    "Fullscreen",
    "Picture-in-picture",
    "Back to the conversation",
  ]) {
    await press(card, button);
  }
  await host.press("Dark theme");
  await page.setViewportSize({ width: 500, height: 700 });
  await expect.poll(() => app.evaluate(() => innerWidth)).toBeLessThan(500);
  await expect(app.getByLabel("Scratch")).toHaveValue("typed");
  const inputs = () => heard.filter(({ method }) => method === "ui/notifications/tool-input");
  expect(await app.evaluate(inputs)).toHaveLength(1);
});

test("the header stays in sight for as long as any of the app does", async ({ host, page }) => {
  await openBoards(host, 4);
  await page.locator(".scroller").evaluate((box) => box.scrollTo(0, 200));
  await expectServerShown(host.cards.first());
});

test("an app that was collapsed loads afresh, with the state that it saved last", async ({
  host,
  page,
}) => {
  await host.run("boards", "board");
  const app = await host.app();
  await app.getByLabel("Scratch").fill("typed");
  await app.evaluate(() => {
    const save = () => ask("ui/set-view-state", { state: { tab: 2 } });
    beforeTeardown = () => callTool("nap", { ms: 300 }).then(save);
  });
  await host.press("Collapse");
  await expect(host.button("Expand")).toHaveAttribute("title", /will load afresh/);
  await host.press("Expand");
  await expect.poll(() => app.isDetached()).toBe(true);
  const again = await host.app();
  expect(await again.evaluate(() => host.hostContext.viewState)).toEqual({ tab: 2 });
  await expect(again.getByLabel("Scratch")).toHaveValue("");
  await expect(page.locator("iframe")).toHaveCount(1);
});

test("an app gets no border if it asks for none, and only the modes that it lists", async ({
  host,
}) => {
  await host.run("boards", "bare_board");
  await host.app();
  await expect(host.cards).toHaveCSS("border-top-color", "rgba(0, 0, 0, 0)");
  await expect(host.button("Fullscreen").or(host.button("Picture-in-picture"))).toHaveCount(0);
  await expectServerShown(host.cards);
});

test("an app in a hidden tab gets its results", async ({ host }) => {
  await host.run("boards", "board");
  const app = await host.app();
  await host.setHidden(true);
  const { result } = await app.evaluate(() => callTool("nap", { ms: 300 }));
  expect(result.content[0].text).toBe("Ran nap");
});

test("what an app says is in the feed, in order, as text and under its name", async ({
  host,
  page,
}) => {
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  const say = (app, text) =>
    app.evaluate(
      (text) => ask("ui/message", { role: "user", content: [{ type: "text", text }] }),
      text,
    );
  await host.run("boards", "board", { height: 640 });
  const app = await host.app();
  await say(app, markup);
  await host.press("Edit and repeat");
  await host.press("Run");
  await expect(host.cards).toHaveCount(2);
  await app.getByLabel("Scratch").click();
  await say(app, "Later");
  await host.press("New message from an app of boards");
  const notes = page.getByRole("note", { name: "From the app in “Board”" });
  await expect(notes.last()).toBeInViewport();
  await expect(host.button("New message from an app of boards")).toBeHidden();

  await page.reload();
  await expect(notes.or(host.cards)).toContainText(["Done", markup, "Done", "Later"]);
  await expect(page.locator("img[src=x], b:text-is('bold')")).toHaveCount(0);
});

test("an answer about a device is listed, and can be forgotten", async ({ host, page }) => {
  const { api } = host.vitrine;
  const card = await api.run("boards", "booth");
  const view = () => api.post(`/api/calls/${card.id}/views`);
  await api.text("POST", `/api/views/${(await view()).id}/consent`, { allowed: true });
  await host.open("/servers");
  const list = page.getByRole("region", { name: "Device permissions" });
  await expect(list.getByRole("row").last()).toContainText(/Camera.*boards.*Allowed/);
  await host.press("Forget");
  await expect(list).toContainText("None.");
  expect((await view()).permissions.undecided).toEqual(["camera"]);
});

test("200 cards have few live frames, and those in use stay", async ({ host, page }) => {
  const cards = Array.from({ length: 200 }, (_, index) => ({ height: 200 + (index % 3) * 20 }));
  await host.open(await conversationOf(host.vitrine, cards));
  const card = (index) => page.locator("article").nth(index);
  const visit = async (index) => {
    await card(index).evaluate((card) => card.scrollIntoView({ block: "center" }));
    const frame = card(index).locator("iframe");
    await expect(frame).toHaveCSS("height", `${cards[index].height}px`);
    return host.app(card(index));
  };
  await expect(page.locator("article")).toHaveCount(200);
  const idle = await visit(199);
  await idle.evaluate(() => {
    beforeTeardown = () => ask("ui/set-view-state", { state: { saved: true } });
  });
  const { height } = await card(199).boundingBox();
  const typed = await visit(198);
  await typed.getByLabel("Scratch").pressSequentially("typed");
  const busy = await visit(197);
  await busy.evaluate(() => void callTool("nap", { ms: 600_000 }));
  const floating = await visit(196);
  await press(card(196), "Picture-in-picture");
  const focused = await visit(195);
  await focused.getByRole("link").focus();

  await visit(0);
  await expect.poll(() => idle.isDetached()).toBe(true);
  await expect.poll(() => page.locator("iframe").count()).toBeLessThanOrEqual(10);
  expect([typed, busy, floating, focused].map((app) => app.isDetached())).not.toContain(true);
  expect((await card(199).boundingBox()).height).toBe(height);
  const back = await visit(199);
  expect(await back.evaluate(() => host.hostContext.viewState)).toEqual({ saved: true });
});
