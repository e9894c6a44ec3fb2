import { expect } from "@playwright/test";
import { inspect, request } from "../support/app-talk.ts";
import { hostTests } from "../support/host.ts";
import { type Listener, listen } from "../support/listener.ts";

let declared: Listener;
let undeclared: Listener;

const test = hostTests(async (probe) => {
  [declared, undeclared] = [await listen(), await listen()];
  return {
    servers: {
      probe: probe.config({ PROBE_ORIGIN: declared.origin }),
      other: probe.config({ PROBE_EXTRA: "elsewhere" }),
    },
  };
});

test.beforeEach(({ host }) => host.run("probe", "show_app"));
test.afterAll(() => {
  declared.close();
  undeclared.close();
});

test("an app cannot read the host's page, cookies or storage", async ({ host, page }) => {
  expect(await page.context().cookies()).toEqual([expect.objectContaining({ httpOnly: true })]);
  expect(await page.evaluate(() => localStorage.length)).toBeGreaterThan(0);

  const app = await host.app();
  const seen = await app.evaluate(() => {
    const reads = {
      page: () => top.document.title,
      address: () => top.location.href,
      storage: () => top.localStorage.length,
      proxy: () => parent.document.title,
      cookie: () => document.cookie,
      database: () => indexedDB.open("any"),
    };
    return Object.values(reads).map((read) => {
      try {
        return read();
      } catch (error) {
        return error.name;
      }
    });
  });
  expect(seen).toEqual(Array(6).fill("SecurityError"));
  expect(await app.evaluate(() => origin)).toBe("null");
  expect(new URL(app.parentFrame().url()).hostname).toMatch(/^\w{20,}\.sandbox\.localhost$/);
});

test("an app has its doctype and its anchors, and survives a relative link", async ({ host }) => {
  const app = await host.app();
  await app.getByRole("link", { name: "Jump" }).click();
  const seen = await app.evaluate(() => [document.doctype.name, location.hash]);
  expect(seen).toEqual(["html", "#state"]);

  await app.evaluate(() => document.links[0].setAttribute("href", "next.html"));
  await app.getByRole("link").click();
  await expect(await inspect(host.cards, "Console")).toContainText('"next.html" was not followed');
  expect((await request(app, "ping")).result).toEqual({});
});

test("an app's storage lasts, and is its own server's [B17]", async ({ host, page }) => {
  const saved = page.waitForResponse((response) => response.request().postData()?.includes("red"));
  const refusal = await (await host.app()).evaluate(() => {
    localStorage.colour = sessionStorage.colour = "red";
    try {
      localStorage.setItem("large", "x".repeat(5 * 2 ** 20));
    } catch (error) {
      return error.name;
    }
  });
  expect(refusal).toBe("QuotaExceededError");
  await saved;
  const colours = async () =>
    (await host.app()).evaluate(() =>
      [localStorage, sessionStorage].map((s) => s.getItem("colour")),
    );
  expect(await colours()).toEqual(["red", "red"]);
  await page.reload();
  expect(await colours()).toEqual(["red", null]);
  await host.run("other", "show_app");
  expect(await colours()).toEqual([null, null]);
});

/** Runs in the app. Says how a fetch, an image and a WebSocket to `origin` ended. */
async function reach(origin) {
  const ended = (target, success) =>
    new Promise((resolve) => {
      target.addEventListener(success, () => resolve(true));
      target.addEventListener("error", () => resolve(false));
    });
  return {
    fetch: await fetch(`${origin}/fetch`).then(
      ({ ok }) => ok,
      () => false,
    ),
    image: await ended(Object.assign(new Image(), { src: `${origin}/image` }), "load"),
    socket: await ended(new WebSocket(`${origin.replace("http", "ws")}/socket`), "open"),
  };
}

test("an app reaches the server that it declared, and no other [B12]", async ({ host }) => {
  const app = await host.app();
  expect(await app.evaluate(reach, undeclared.origin)).toEqual({
    fetch: false,
    image: false,
    socket: false,
  });
  expect(await app.evaluate(reach, declared.origin)).toMatchObject({ fetch: true, image: true });
  expect(declared.paths).toEqual(expect.arrayContaining(["/fetch", "/image", "/socket"]));
  await expect(host.cards).toContainText(`It may not reach ${new URL(undeclared.origin).host}.`);
  expect(undeclared.paths).toEqual([]);
});

test("a form's submit event fires, but the form goes nowhere [B18]", async ({ host, page }) => {
  const app = await host.app();
  await app.evaluate((action) => {
    const form = Object.assign(document.createElement("form"), { action });
    form.addEventListener("submit", () => form.append("Handled"));
    document.body.appendChild(form).requestSubmit();
    return callTool("app_only");
  }, `${undeclared.origin}/form`);
  await expect(app.getByText("Handled")).toBeVisible();

  const [blocked] = await Promise.all([
    page.waitForEvent("console", (message) => message.type() === "error"),
    app.evaluate(() => void setTimeout(() => document.forms[0].submit())),
  ]);
  expect(blocked.text()).toContain("Content Security Policy");
  expect(undeclared.paths).toEqual([]);
});

test("an app cannot send the page or a window elsewhere", async ({ host, page }) => {
  const app = await host.app();
  const address = page.url();
  const outcomes = await app.evaluate((url) => {
    const move = (frame) => {
      try {
        frame.location = url;
      } catch (error) {
        return error.name;
      }
    };
    return [move(top), move(parent), open(url)];
  }, `${undeclared.origin}/window`);
  expect(outcomes).toEqual(["SecurityError", "SecurityError", null]);
  expect(page.url()).toBe(address);
  expect(undeclared.paths).toEqual([]);
});

test("an app that navigates itself gets nowhere, and is closed", async ({ host }) => {
  const app = await host.app();
  await app.evaluate(
    (url) => void setTimeout(() => location.assign(url)),
    `${undeclared.origin}/self`,
  );
  await expect(host.cards).toContainText("The app left its page");
  await expect(host.cards).toContainText("Plain words");
  await expect(host.cards.locator("iframe")).toHaveCount(0);
  expect(undeclared.paths).toEqual([]);
});

test("an app calls its own server's app tools, and no others", async ({ host, probe }) => {
  const app = await host.app();
  const call = (name, args) => app.evaluate(([name, args]) => callTool(name, args), [name, args]);
  expect((await call("app_only")).result.content[0].text).toBe("Ran with {}");
  expect((await call("model_only")).error.message).toContain("model_only");
  expect((await call("elsewhere")).error.message).toContain("elsewhere");
  expect((await call("big", { surplus: 1 })).error.message).toContain("surplus");
  for (const tool of ["model_only", "elsewhere", "big"]) expect(probe.calls(tool)).toEqual([]);

  // The same tools do run for the person.
  await host.vitrine.api.run("other", "elsewhere");
  await host.vitrine.api.run("probe", "model_only");
  expect([probe.calls("elsewhere"), probe.calls("model_only")]).toEqual([[{}], [{}]]);
});

test("the host hears an app only through its proxy", async ({ host, probe }) => {
  const app = await host.app();
  await app.evaluate(async () => {
    const params = { name: "big", arguments: {} };
    top.postMessage({ jsonrpc: "2.0", id: 99, method: "tools/call", params }, "*");
    tell("ui/notifications/sandbox-resource-ready", { html: "<p>Swapped</p>" });
    await callTool("app_only");
  });
  expect(probe.calls("big")).toEqual([]);
  await expect(app.getByLabel("Scratch")).toBeVisible();
});

test("a link is offered only for http, https and mailto, and can be declined", async ({ host }) => {
  const app = await host.app();
  const open = async (url) => (await request(app, "ui/open-link", { url })).result;
  const disguised = undeclared.origin.replace("//", "//bank.example@");
  for (const url of ["javascript:void 0", "data:text/html,x", "file:///", "/path", disguised]) {
    expect(await open(url)).toEqual({ isError: true });
  }
  await expect(host.cards).toContainText("Only http, https and mailto links");

  for (const url of [`${undeclared.origin}/declined`, "mailto:sales@example.com"]) {
    const declined = open(url);
    await expect(host.sheet).toContainText(url);
    await host.press("Cancel");
    expect(await declined).toEqual({ isError: true });
  }

  await app.evaluate((href) => Object.assign(document.links[0], { href }), undeclared.origin);
  await app.getByRole("link").click();
  await expect(host.sheet).toContainText(undeclared.origin);
  await host.press("Cancel");
  await expect(app.getByLabel("Scratch")).toBeVisible();
  expect(undeclared.paths).toEqual([]);
});

test("a download can be declined, read from the server, or be too large", async ({
  host,
  page,
}) => {
  const app = await host.app();
  const link = { type: "resource_link", uri: "ui://probe/app", name: "App" };
  const declined = request(app, "ui/download-file", { contents: [link] });
  await expect(host.sheet.getByRole("listitem")).toContainText("app.html");
  await page.keyboard.press("Escape");
  expect((await declined).result).toEqual({ isError: true });

  const { result } = await app.evaluate(() => {
    const resource = { uri: "file:///large.txt", text: "x".repeat(51 * 2 ** 20) };
    return ask("ui/download-file", { contents: [{ type: "resource", resource }] });
  });
  expect(result).toEqual({ isError: true });
  await expect(host.cards).toContainText(
    "The download has 51.0 MB, and the limit is 50 MB (limits.downloadMB).",
  );
});
