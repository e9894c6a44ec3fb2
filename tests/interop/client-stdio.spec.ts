import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect } from "@playwright/test";
import { script, test, textOf } from "./harness.ts";

const byName = (servers) => Object.fromEntries(servers.map((server) => [server.name, server]));

test("falls back to initialize however an older server takes the probe", async ({ start }) => {
  const quirks = ["plain", "silent-probe", "null-id", "exit-on-probe", "empty-result", "banner"];
  const { api } = await start({
    servers: Object.fromEntries(quirks.map((quirk) => [quirk, script("quirky", quirk)])),
  });
  const servers = await api.servers();
  expect(servers).toMatchObject(quirks.map((name) => ({ name, state: "ready", toolCount: 9 })));
  expect(byName(servers).banner.stderr).toEqual([
    "Starting {fast}",
    '{"level":"info"}',
    "no line break ",
  ]);
});

test("accepts the older revisions, and names one that it cannot speak", async ({ start }) => {
  const { api } = await start({
    servers: {
      june: script("quirky", "plain", "2025-06-18"),
      march: script("quirky", "plain", "2025-03-26"),
      first: script("quirky", "plain", "2024-11-05"),
      ancient: script("quirky", "plain", "2023-01-01"),
      future: script("quirky", "future"),
    },
  });
  expect(await api.servers()).toMatchObject([
    { state: "ready", protocolVersion: "2025-06-18" },
    { state: "ready", protocolVersion: "2025-03-26" },
    { state: "ready", protocolVersion: "2024-11-05" },
    { state: "failed", cause: expect.stringContaining("2023-01-01") },
    { state: "failed", cause: expect.stringContaining("2099-01-01") },
  ]);
});

test("a broken server shows its cause and stderr, and the rest work", async ({ start }) => {
  const node = (code: string) => ({ command: process.execPath, args: ["-e", code] });
  const { api } = await start({
    servers: {
      dies: node("console.error('No licence file'); process.exit(2)"),
      missing: { command: "no-such-program-here" },
      nowhere: { ...script("quirky"), cwd: "/no/such/folder" },
      mute: { ...node("setInterval(() => {}, 1000)"), startTimeoutSeconds: 1 },
      endless: script("quirky", "endless"),
      good: script("quirky"),
    },
  });
  const health = (name: string) => expect.poll(async () => byName(await api.servers())[name]);
  await health("dies").toMatchObject({
    state: "failed",
    cause: "The server exited with status 2.",
    stderr: ["No licence file"],
    retryAt: expect.any(Number),
  });
  await health("missing").toMatchObject({
    state: "disabled",
    cause: "The program no-such-program-here was not found on PATH.",
  });
  await health("nowhere").toMatchObject({ cause: "The folder /no/such/folder does not exist." });
  await health("mute").toMatchObject({ cause: "The server did not answer initialize within 1 s." });
  await health("endless").toMatchObject({ cause: "The server's list of tools never ends." });
  expect(await api.run("good", "mirror")).toMatchObject({ state: "done" });
  await expect(api.run("missing", "any")).rejects.toThrow(/503.*not found on PATH/);
});

test("a crash ends the call with the cause, and the server is restarted", async ({ start }) => {
  const { api } = await start({ servers: { s: script("quirky") } });
  expect(await api.run("s", "crash")).toMatchObject({
    state: "unknown",
    message: "The server exited with status 3. Its last output: out of widgets",
  });
  await expect.poll(() => api.servers()).toMatchObject([{ state: "ready" }]);
  expect(await api.run("s", "rpc_error")).toMatchObject({
    state: "failed",
    message: "The ledger is closed (error -32603)",
  });
});

test("a call that times out is unknown if it writes, and failed if it reads", async ({ start }) => {
  const writes = { ...script("quirky"), callTimeoutSeconds: 1 };
  const reads = { ...writes, toolSettings: { hang: { effect: "read" } } };
  const { api } = await start({ servers: { writes, reads } });
  const message = "The server did not answer tools/call within 1 s.";
  expect(await api.run("writes", "hang")).toMatchObject({ state: "unknown", message });
  expect(await api.run("reads", "hang")).toMatchObject({ state: "failed", message });
});

test("a child gets its own env and none of Vitrine's secrets", async ({ start }) => {
  const cwd = realpathSync(tmpdir());
  const { api } = await start({
    servers: { s: { ...script("quirky"), cwd, env: { OWN: "a b", TZ: "Asia/Seoul" } } },
    env: { VITRINE_TOKEN: "hush-1", OPENAI_API_KEY: "hush-2", TZ: "UTC" },
  });
  const seen = await textOf(api, "s", "environment");
  expect(JSON.parse(seen)).toMatchObject({
    OWN: "a b",
    TZ: "Asia/Seoul",
    PATH: process.env.PATH,
    cwd,
  });
  expect(seen).not.toContain("hush");
});

test("arguments and results keep their digits, key order and unknown fields", async ({ start }) => {
  const { api } = await start({ servers: { s: script("quirky") } });
  const sent = '{"z":9007199254740993,"10":123456789012345678901234567890,"2":19.90,"a":[1e400]}';
  const call = await api.run("s", "mirror", sent.replaceAll(",", ",\r\n  "));
  expect(call.argumentsJson).toBe(sent);
  const result = await api.text("GET", `/api/calls/${call.id}/result`);
  expect(result).toMatch(/^\{"zebra":1\.10,"structuredContent":/);
  expect(result).toContain(`"arguments":${sent}`);
  expect(await api.get("/api/audit")).toMatchObject({ entries: [{ argumentsJson: sent }] });
});

test("bad bytes in a result are replaced, and the rest arrives", async ({ start }) => {
  const { api } = await start({ servers: { s: script("quirky") } });
  expect(await textOf(api, "s", "bad_bytes")).toMatch(/^a\uFFFD+ \uFFFD$/);
});

test("an answer that is not JSON ends its call", async ({ start }) => {
  const { api } = await start({ servers: { s: script("quirky") } });
  expect((await api.run("s", "nan")).message).toContain("not valid JSON");
  expect(await api.run("s", "mirror")).toMatchObject({ state: "done" });
});
