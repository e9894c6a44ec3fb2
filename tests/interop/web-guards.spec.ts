import { once } from "node:events";
import { request } from "node:http";
import { expect } from "@playwright/test";
import { test } from "./harness.ts";

/** Asks Vitrine's own port. Unlike fetch, this can name any Host. */
async function ask(origin, path, headers = {}) {
  const [response] = await once(request(origin + path, { headers }).end(), "response");
  response.resume();
  return { status: response.statusCode, policy: response.headers["content-security-policy"] };
}

test("the API needs both the cookie and the secret, from the page's own origin", async ({
  start,
}) => {
  const { api, origin, token } = await start({});
  const { Cookie, "X-Vitrine-Secret": secret } = api.headers;
  const status = async (headers) => (await ask(origin, "/api/servers", headers)).status;

  expect(await status(api.headers)).toBe(200);
  expect(await status({})).toBe(401);
  expect(await status({ Cookie })).toBe(401);
  expect(await status({ "X-Vitrine-Secret": secret })).toBe(401);
  expect(Cookie).not.toContain(token);
  const sandbox = origin.replace("127.0.0.1", "sandbox.localhost");
  for (const Origin of ["null", sandbox, "http://127.0.0.1:1"]) {
    expect(await status({ ...api.headers, Origin }), Origin).toBe(403);
  }
  expect(await status({ ...api.headers, Host: "rebound.example" })).toBe(403);

  await expect(api.post("/api/sign-in", { token: `${token}x` })).rejects.toThrow(/401/);
  await api.post("/api/sign-out");
  expect(await status(api.headers)).toBe(401);
});

test("the sandbox site serves open views' frames and spare ones, and nothing else", async ({
  start,
}) => {
  const { api, origin } = await start({ demo: true });
  const view = await api.post(`/api/calls/${(await api.run("demo", "list_plants")).id}/views`);
  const { host, pathname, search } = new URL(view.proxyUrl);
  const sandbox = (path) => ask(origin, path, { ...api.headers, Host: host });
  const refused = { status: 404, policy: expect.stringContaining("default-src 'none'") };

  const frame = await sandbox(`${pathname + search}&csp={"connectDomains":["a.example"]}`);
  expect(frame.status).toBe(200);
  expect(frame.policy).toContain("connect-src 'none'");
  expect(frame.policy).toContain(`frame-ancestors ${origin}`);
  for (const path of [
    "/",
    "/api/servers",
    "/assets/host.js",
    `${pathname}?host=http://a.example`,
    `${pathname}?host=http://127.0.0.1:1`,
  ]) {
    expect(await sandbox(path), path).toEqual(refused);
  }
  expect((await ask(origin, pathname + search)).status).toBe(404);
  expect((await ask(origin, "/")).policy).toContain(`frame-src http://${host} http://*.${host};`);

  await api.post(`/api/views/${view.id}/close`);
  expect(await sandbox(pathname + search)).toEqual(refused);

  const spare = new URL((await api.post("/api/frames")).proxyUrl);
  const askForSpare = (Host) => ask(origin, spare.pathname + spare.search, { Host });
  expect(await askForSpare(spare.host)).toEqual(frame);
  expect(await askForSpare(`other.${spare.host}`)).toEqual(refused);
  await api.post("/api/sign-out");
  expect(await askForSpare(spare.host)).toEqual(refused);
});
