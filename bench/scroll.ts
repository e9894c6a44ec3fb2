// Measures how smoothly a conversation of 200 cards scrolls, and how many apps it keeps alive.
// The same cards with no app in them show the best that the machine can do.
// Usage, with Node 22: node --experimental-transform-types bench/scroll.ts
import { chromium } from "@playwright/test";
import config from "../playwright.config.ts";
import { conversationOf } from "../tests/support/boards.ts";
import { Vitrine } from "../tests/support/vitrine.ts";

const cards = 200;
const seconds = 5;
/** Reading, skimming and flinging, in pixels a second. */
const speeds = [400, 1500, 8000];

/** Runs in the page. Scrolls up at a steady speed, and gives the time between painted frames. */
async function scrollUp({ speed, seconds }: { speed: number; seconds: number }) {
  const feed = document.querySelector(".scroller") as HTMLElement;
  const frame = () => new Promise<number>(requestAnimationFrame);
  const gaps: number[] = [];
  let mostLive = 0;
  const start = await frame();
  for (let last = start; last - start < seconds * 1000 && feed.scrollTop > 0; ) {
    const now = await frame();
    feed.scrollBy(0, (-speed * (now - last)) / 1000);
    gaps.push(now - last);
    mostLive = Math.max(mostLive, document.getElementsByTagName("iframe").length);
    last = now;
  }
  return { gaps: gaps.sort((a, b) => a - b), mostLive };
}

const vitrine = await Vitrine.start({ demo: true });
const { launchOptions, viewport } = config.projects?.at(-1)?.use ?? {};
const browser = await chromium.launch(launchOptions);
try {
  const table = { server: "demo", tool: "list_stock" };
  const address = await conversationOf(vitrine, Array(cards).fill({}), table);
  const rows = [];
  for (const withApps of [true, false]) {
    const page = await browser.newPage({ viewport });
    if (!withApps) await page.route("**/api/calls/*/views", () => {}); // Never answered.
    for (const speed of speeds) {
      await page.goto(`${vitrine.origin}${address}?token=${vitrine.token}`);
      await page.locator(`.card-slot:last-child .app-frame${withApps ? ".ready" : ""}`).waitFor();
      await page.waitForTimeout(3000); // The cards just above the screen start too.
      const { gaps, mostLive } = await page.evaluate(scrollUp, { speed, seconds });
      const percentile = (share: number) =>
        Math.round(gaps[Math.floor((gaps.length - 1) * share)] ?? 0);
      rows.push({
        cards: withApps ? "tables" : "empty",
        "px/s": speed,
        "median ms": percentile(0.5),
        "p95 ms": percentile(0.95),
        "worst ms": percentile(1),
        "most live apps": mostLive,
      });
    }
    await page.close();
  }
  console.table(rows);
} finally {
  await browser.close();
  await vitrine.stop();
}
