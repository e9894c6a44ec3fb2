// Speaks for the probe's app in its frame, and reads what it has heard.
import { expect, type Frame, type Locator } from "@playwright/test";
import type { Host } from "./host.ts";

export const toolInput = "ui/notifications/tool-input";
export const toolResult = "ui/notifications/tool-result";
export const toolCancelled = "ui/notifications/tool-cancelled";

/** Resolves with the whole JSON-RPC response. */
export const request = (app: Frame, method: string, params?: object) =>
  app.evaluate(([method, params]) => ask(method, params), [method, params]);

export const notify = (app: Frame, method: string, params?: object) =>
  app.evaluate(([method, params]) => tell(method, params), [method, params]);

/** The params of each message with this method. */
export const heardOf = (app: Frame, method: string) =>
  app.evaluate(
    (method) => heard.filter((message) => message.method === method).map(({ params }) => params),
    method,
  );

/** Waits until the app has been told just these things about its tool. Returns their params. */
export async function expectDelivery(app: Frame, ...methods: string[]) {
  const told = () => app.evaluate(() => heard.filter(({ method }) => method.includes("/tool-")));
  await expect.poll(async () => (await told()).map(({ method }) => method)).toEqual(methods);
  return (await told()).map(({ params }) => params);
}

export const viewOf = (app: Frame) => new URL(app.parentFrame().url()).pathname.split("/").at(-1);

/** The first call of the conversation on the page. */
export async function firstCall({ page, vitrine }: Host) {
  const { calls } = await vitrine.api.get(`/api/conversations/${page.url().split("/").at(-1)}`);
  return calls[0];
}

/** Adds a card to the conversation on the page, and returns it. */
export async function addCard(host: Host, server: string, tool: string): Promise<Locator> {
  await expect(host.cards.first()).toBeVisible();
  const count = await host.cards.count();
  const calls = `/api/conversations/${host.page.url().split("/").at(-1)}/calls`;
  await host.vitrine.api.post(calls, { server, tool, argumentsJson: "{}" });
  const card = host.cards.nth(count);
  await card.scrollIntoViewIfNeeded();
  return card;
}

/** Opens a tab of a card's inspector. */
export async function inspect(card: Locator, tab: string) {
  const inspector = card.getByRole("region", { name: "Inspector" });
  if (!(await inspector.isVisible())) await card.getByRole("button", { name: "Inspect" }).click();
  await inspector.getByRole("button", { name: new RegExp(`^${tab}`) }).click();
  return inspector;
}
