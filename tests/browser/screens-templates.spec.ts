// What holds for each of the five templates, as built.
import { expect } from "@playwright/test";
import { templates, test, text } from "./screens-bare-host.ts";

const screens = ["query", "record", "form", "app", "decision"];
const forbidden = {
  network:
    /\b(fetch|importScripts|import)\(|XMLHttpRequest|WebSocket|EventSource|sendBeacon|RTCPeer/,
  "outside files": /<(script|link|iframe)\b[^>]*\b(src|href)=|@import|url\(["']?(https?:)?\/\//,
  eval: /(?<![\w.$])(eval|Function)\(/,
  WebAssembly: /WebAssembly/,
};

test("there is one file for each screen, of at most 500 KB", () => {
  expect(Object.keys(templates()).sort()).toEqual(screens.toSorted());
  for (const [name, html] of Object.entries(templates())) {
    expect(Buffer.byteLength(html), name).toBeLessThanOrEqual(500_000);
  }
});

for (const screen of screens) {
  test(`the ${screen} screen has no network use, eval or WebAssembly`, async ({ host, page }) => {
    for (const [what, pattern] of Object.entries(forbidden)) {
      expect(pattern.exec(templates()[screen])?.[0], what).toBeUndefined();
    }
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    const frame = await host.show(text("name,logo\nAcme,https://example.com/a.png"), { screen });
    await expect(frame.getByText("Acme")).toBeVisible();
    expect(requests).toEqual([]);
  });

  test(`the ${screen} screen shows an error, no content and a cancelled call`, async ({
    host,
    page,
  }) => {
    let frame = await host.show({ ...text("No such plant"), isError: true }, { screen });
    await expect(frame.getByRole("alert")).toHaveText("No such plant");
    frame = await host.show({ content: [] }, { screen, context: { locale: "ko-KR" } });
    await expect(frame.getByText("도구가 아무 내용도 반환하지 않았습니다.")).toBeVisible();
    frame = await host.show(null, { screen });
    await page.evaluate(() => window.bridge.sendToolCancelled({ reason: "denied" }));
    await expect(frame.getByText("Cancelled: denied")).toBeVisible();
  });
}
