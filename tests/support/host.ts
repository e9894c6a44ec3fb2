import { test as base, expect, type Frame, type Locator, type Page } from "@playwright/test";
import { Probe } from "./probe.ts";
import { type Options, Vitrine } from "./vitrine.ts";

/** The host page, as a user works it. */
export class Host {
  readonly cards: Locator;
  readonly sheet: Locator;

  constructor(
    readonly page: Page,
    readonly vitrine: Vitrine,
  ) {
    this.cards = page.getByRole("article");
    this.sheet = page.getByRole("dialog");
  }

  /** Opens a page with the token in its address. */
  async open(path = "/") {
    const url = new URL(path, this.vitrine.origin);
    url.searchParams.set("token", this.vitrine.token);
    await this.page.goto(url.href);
    await expect(this.button("Search tools").or(this.page.locator("h1")).first()).toBeVisible();
  }

  openForm(server: string, tool: string, args: object | string = {}) {
    const json = typeof args === "string" ? args : JSON.stringify(args);
    return this.open(`/run/${server}/${tool}?args=${encodeURIComponent(json)}`);
  }

  /** Runs a tool in a new conversation. */
  async run(server: string, tool: string, args: object | string = {}) {
    await this.openForm(server, tool, args);
    await this.press("Run");
    await expect(this.page).toHaveURL(/\/c\/[^/?]+$/);
  }

  button(name: string) {
    return this.page.getByRole("button", { name: new RegExp(`^${name}(….*)?$`) });
  }

  press(name: string) {
    return this.button(name).click();
  }

  go(link: string) {
    return this.page.getByRole("complementary").getByRole("link", { name: link }).click();
  }

  /** Makes the page believe that its tab was hidden or shown. A headless tab never is. */
  setHidden(hidden: boolean) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** What the last card's app shows. */
  get screen() {
    return this.screenOf(this.cards.last());
  }

  screenOf(card: Locator) {
    return card.frameLocator("iframe").frameLocator("iframe");
  }

  /** The frame of the probe's app in a card, once it has shaken hands. */
  async app(card = this.cards.last()): Promise<Frame> {
    const state = this.screenOf(card).locator("#state");
    await expect(state).not.toHaveText("Starting");
    return (await (await state.elementHandle())?.ownerFrame()) as Frame;
  }
}

/**
 * The tests of one file. They share a Vitrine with the servers that `options` gives, and each has
 * a `host` page and a `probe` with an empty record. An uncaught error in the host fails the test.
 */
export function hostTests(options: (probe: Probe) => Options | Promise<Options>) {
  let probe: Probe;
  let vitrine: Vitrine;
  const test = base.extend<{ host: Host; probe: Probe }>({
    probe: async ({ host: _ }, use) => use(probe),
    host: async ({ page }, use) => {
      const errors: Error[] = [];
      page.on("pageerror", (error) => error.stack?.includes("/assets/") && errors.push(error));
      probe.forget();
      await use(new Host(page, vitrine));
      expect(errors).toEqual([]);
    },
  });
  test.beforeAll(async () => {
    probe = new Probe();
    vitrine = await Vitrine.start(await options(probe));
  });
  test.afterAll(async () => {
    await vitrine?.stop();
    probe.remove();
  });
  return test;
}

export const withProbe = (probe: Probe): Options => ({ servers: { probe: probe.config() } });
