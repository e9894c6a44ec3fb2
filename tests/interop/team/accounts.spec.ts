// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { startUpstream } from "../../support/identity.ts";
import { npmServer } from "../../support/vitrine.ts";
import { endpointOf } from "../gateway/harness.ts";
import { textOf } from "../harness.ts";
import { read, serverOf, text } from "../mock.ts";
import { invite, records, reload, test, tokenOf, toolNames, trip } from "./harness.ts";

async function connectAs(api, account) {
  await api.post(
    "/api/servers/s/connected",
    await trip(await api.post("/api/servers/s/connect"), account),
  );
}

function expectNowhere(vitrine, secrets) {
  const files = readdirSync(vitrine.dataDir).map((file) =>
    readFileSync(join(vitrine.dataDir, file), "latin1"),
  );
  for (const secret of secrets)
    expect([...files, vitrine.stderr].some((kept) => kept.includes(secret))).toBe(false);
}

test("B31, B32: a server that wants OAuth acts as each user, with refresh and step-up", async ({
  start,
  provider,
  after,
  connect,
}) => {
  const upstream = await startUpstream(provider.issuer);
  after(upstream.stop);
  const options = { servers: { s: { url: upstream.url } } };
  const vitrine = await start(options);
  const { api } = vitrine;
  const lee = await invite(vitrine, "lee");
  const whoami = async (api) => JSON.parse(await textOf(api, "s", "whoami")).user;

  expect(await api.servers()).toMatchObject([
    { state: "needs-user", account: { oauth: true, isConnected: false, needed: true } },
  ]);
  await expect(api.run("s", "whoami")).rejects.toThrow(/needs you to sign in/);
  await connectAs(api, "buyer");
  expect(await whoami(api)).toBe("buyer");
  expect(await toolNames(lee), "one user's listing is not another's").toEqual([]);

  await test.step("nobody can finish a sign-in that another began", async () => {
    const back = await trip(await api.post("/api/servers/s/connect"), "buyer");
    await expect(lee.post("/api/servers/s/connected", back)).rejects.toThrow(/not started here/);
  });
  await connectAs(lee, "viewer");
  const token = await tokenOf(lee);
  const host = await connect({ ...endpointOf(vitrine), token });
  expect(JSON.parse(await host.text("whoami")).user).toBe("viewer");
  expect(upstream.authorizations.join()).not.toContain(token);

  await test.step("two processes and many calls make one refresh", async () => {
    const twin = await start({ ...options, dataDir: vitrine.dataDir });
    expect(await whoami(twin.api)).toBe("buyer");
    await lee.post("/api/servers/s/disconnect");
    await lee.servers();
    const before = provider.grants.length;
    upstream.expireTokens();
    const users = await Promise.all([api, twin.api, api, twin.api].map(whoami));
    expect(users).toEqual(["buyer", "buyer", "buyer", "buyer"]);
    expect(provider.grants.slice(before)).toEqual(["refresh_token"]);
  });

  await test.step("step-up", async () => {
    expect(await api.run("s", "place_order")).toMatchObject({
      state: "failed",
      message: expect.stringContaining("allow more"),
    });
    expect(await api.servers()).toMatchObject([{ state: "ready", account: { needed: true } }]);
    await connectAs(api, "buyer");
    expect(
      JSON.parse(await textOf(api, "s", "place_order"))
        .scope.split(" ")
        .sort(),
    ).toEqual(["orders:read", "orders:write"]);
    expect(upstream.calls.filter((call) => call.endsWith("place_order"))).toEqual([
      "buyer place_order",
    ]);
  });

  await expect(lee.run("s", "whoami")).rejects.toThrow(/needs you to sign in/);
  expectNowhere(
    vitrine,
    upstream.authorizations.map((header) => header.slice(-40)),
  );
});

test("headers and environment hold each user's own values", async ({ start, mock }) => {
  const server = serverOf({ whoami: read, fail: read });
  const http = await mock({
    ...server.handlers,
    "tools/call": ({ id, params, headers, answer, response }) =>
      params.name === "whoami"
        ? answer(text(`${headers["x-user"]} ${headers.authorization.length}`))
        : response.setHeader("Content-Type", "application/json").end(
            JSON.stringify({
              jsonrpc: "2.0",
              id,
              error: { code: 1, message: `Bad ${headers.authorization}` },
            }),
          ),
  });
  const options = {
    servers: {
      s: { ...http, headers: { Authorization: "Bearer ${secret:KEY}", "X-User": "${user:id}" } },
      child: { ...npmServer("everything"), env: { WHO: "${user:id}", KEY: "${secret:KEY}" } },
      wrong: { command: "echo", args: ["${secret:KEY}"] },
    },
  };
  const vitrine = await start(options);
  const kim = await invite(vitrine, "kim");
  const give = (api, server, KEY) =>
    api.post(`/api/servers/${server}/secrets`, { values: { KEY } });
  expect(await kim.servers()).toMatchObject([
    { state: "needs-user", account: { oauth: false, secrets: [{ name: "KEY", isSet: false }] } },
    { state: "needs-user" },
    {
      state: "disabled",
      cause: expect.stringContaining("only in the values of `env` and `headers`"),
    },
  ]);

  await expect(give(kim, "s", "a\r\nX-User: owner")).rejects.toThrow(/one line/);
  await give(kim, "s", " kims-own-key\n");
  await give(vitrine.api, "s", "the-owners-longer-key");
  expect(await textOf(kim, "s", "whoami")).toBe("kim 19");
  expect(await textOf(vitrine.api, "s", "whoami")).toBe("owner 28");
  expect((await kim.run("s", "fail")).message).toContain("Bad [redacted]");
  expect(JSON.stringify([await kim.servers(), await records(vitrine)])).not.toContain(
    "kims-own-key",
  );
  expectNowhere(vitrine, ["kims-own-key", "the-owners-longer-key"]);
  expect(statSync(join(vitrine.dataDir, "secret.key")).mode & 0o777).toBe(0o600);

  await give(kim, "child", "${HOME} $(id)");
  expect(JSON.parse(await textOf(kim, "child", "get-env"))).toMatchObject({
    WHO: "kim",
    KEY: "${HOME} $(id)",
  });
  await expect(vitrine.api.run("child", "get-env")).rejects.toThrow(/needs your KEY/);

  await test.step("a secret does not follow the server's name to another origin", async () => {
    const elsewhere = { ...options.servers.s, ...(await mock(server.handlers)) };
    await reload(vitrine, { servers: { s: elsewhere } });
    await expect(kim.run("s", "whoami")).rejects.toThrow(/needs your KEY/);
  });

  await test.step("the database alone gives nothing away", async () => {
    const env = { VITRINE_SECRET_KEY: "another key, of thirty-two characters" };
    const thief = await start({ ...options, dataDir: vitrine.dataDir, env });
    await expect(thief.api.run("s", "whoami")).rejects.toThrow(/needs your KEY/);
    expect(thief.stderr).toContain("stored under another key");
  });
});

test("what a shared server prints is for admins", async ({ start }) => {
  const vitrine = await start({
    servers: { s: { command: "sh", args: ["-c", "echo about-kim >&2; exit 1"] } },
  });
  expect(await vitrine.api.servers()).toMatchObject([{ stderr: ["about-kim"] }]);
  const lee = await invite(vitrine, "lee");
  expect(JSON.stringify(await lee.servers())).not.toContain("about-kim");
  await expect(lee.run("s", "t")).rejects.not.toThrow(/about-kim/);
});
