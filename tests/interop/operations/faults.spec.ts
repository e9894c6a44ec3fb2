import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { root } from "../../support/vitrine.ts";
import { launch, until } from "../harness.ts";
import { events, read, serverOf, text } from "../mock.ts";
import { call, head, requestFor, test } from "./harness.ts";

const unruly = join(root, "tests/interop/servers/unruly.mjs");
const limits = { messageMB: 4, stopSeconds: 1 };

/** Calls the good server over and over until the others' calls have ended, and returns those. */
async function beside(vitrine, ways) {
  let ended = false;
  const all = Promise.all(ways.map((way) => call(vitrine, way))).finally(() => {
    ended = true;
  });
  do expect((await call(vitrine, "good")).text).toContain('"text":"ok"');
  while (!ended);
  return (await all).map((answer) => JSON.parse(answer.text).result);
}

const unknown = {
  isError: true,
  content: [{ text: expect.stringContaining("not known whether the call took effect") }],
};

test("programs that hang, die, flood, dribble or send garbage hurt only their own calls", async ({
  capped,
  mock,
}) => {
  const ways = ["hang", "die", "notify", "ask", "print", "garbage", "endless", "dribble"];
  const entry = (way) => [
    way,
    { command: process.execPath, args: [unruly, way], callTimeoutSeconds: 2 },
  ];
  const good = await mock(serverOf({ good: read }).handlers);
  const vitrine = await capped(400, {
    servers: { good, ...Object.fromEntries(ways.map(entry)) },
    config: { limits },
  });
  expect(await beside(vitrine, ways)).toMatchObject(ways.map(() => unknown));
});

test("so do HTTP servers", async ({ capped, mock }) => {
  const pour = (response, next) =>
    response.write(next(), (error) => error || setImmediate(pour, response, next));
  const ways = {
    hang() {},
    die: (response) => response.destroy(),
    flood: (response) =>
      pour(response.writeHead(200, events), () =>
        `data: {"jsonrpc":"2.0","method":"notifications/message"}\n\n`.repeat(500),
      ),
    dribble(response) {
      const timer = setInterval(() => response.write(" "), 10);
      response.on("close", () => clearInterval(timer));
    },
    garbage: (response) => response.socket.end(randomBytes(10_000)),
    endless: (response) => pour(response.writeHead(200, events), () => "x".repeat(100_000)),
  };
  const servers = { good: await mock(serverOf({ good: read }).handlers) };
  for (const [way, act] of Object.entries(ways)) {
    const entry = await mock({
      ...serverOf({ [way]: {} }).handlers,
      "tools/call": ({ response }) => act(response),
    });
    servers[way] = { ...entry, callTimeoutSeconds: 2 };
  }
  const vitrine = await capped(400, { servers, config: { limits } });
  expect(await beside(vitrine, Object.keys(ways))).toMatchObject(
    Object.keys(ways).map(() => unknown),
  );
});

test("clients that never read, or never finish, hold up nobody", async ({
  capped,
  mock,
  socketTo,
}) => {
  const server = serverOf({
    good: read,
    large: { ...read, run: () => text("x".repeat(12_000_000)) },
  });
  const vitrine = await capped(500, { servers: { s: await mock(server.handlers) } });
  const request = head(vitrine, requestFor("large").length) + requestFor("large");
  for (const _ of [1, 2, 3]) {
    await socketTo(vitrine, request.repeat(100));
    await socketTo(vitrine, request.slice(0, 40));
  }
  await expect.poll(() => server.calls).toHaveLength(3);
  for (let i = 0; i < 20; i++) expect((await call(vitrine, "good")).status).toBe(200);
  expect(
    server.calls.filter(([name]) => name === "large"),
    "their next requests wait",
  ).toHaveLength(3);
});

test("SIGTERM finishes the calls in flight, and takes no new one", async ({ start, mock }) => {
  const held = [];
  const s = await mock({
    ...serverOf({ slow: {} }).handlers,
    "tools/call": ({ answer }) => held.push(answer),
  });
  const vitrine = await start({ servers: { s }, config: { limits: { stopSeconds: 60 } } });
  const outside = call(vitrine, "slow");
  const card = await launch(vitrine.api, "s", "slow");
  await expect.poll(() => held).toHaveLength(2);

  const restarted = vitrine.restart();
  await expect.poll(async () => (await fetch(`${vitrine.origin}/readyz`)).status).toBe(503);
  expect(await call(vitrine, "slow")).toMatchObject({
    status: 503,
    text: expect.stringContaining("shutting down"),
  });
  for (const answer of held) answer(text("x".repeat(5_000_000)));
  expect((await outside).text.length).toBeGreaterThan(5_000_000);
  await restarted;
  await until(vitrine.api, card, { state: "done" });
  expect(held).toHaveLength(2);
});
