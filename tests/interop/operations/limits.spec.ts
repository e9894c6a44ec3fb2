import { expect } from "@playwright/test";
import { until } from "../harness.ts";
import { read, serverOf, text, viewOn } from "../mock.ts";
import { invite, reload, tokenOf } from "../team/harness.ts";
import { answerOn, call, head, test } from "./harness.ts";

const MB = 2 ** 20;
const sized = { ...read, run: ({ bytes }) => text("x".repeat(bytes)) };

test("a result of 50 MB passes, and an endless one is cut off", async ({ capped, mock }) => {
  const { handlers } = serverOf({ sized, endless: read });
  const pour = (response) => {
    const more = () => response.write(" ".repeat(MB), (error) => error || more());
    response.setHeader("Content-Type", "application/json");
    more();
  };
  const s = await mock({
    ...handlers,
    "tools/call": (request) =>
      request.params.name === "endless" ? pour(request.response) : handlers["tools/call"](request),
  });
  const vitrine = await capped(900, { servers: { s } });
  expect(
    JSON.parse((await call(vitrine, "sized", { bytes: 50 * MB })).text).result.content[0].text
      .length,
  ).toBe(50 * MB);
  const card = await vitrine.api.run("s", "sized", { bytes: 50 * MB });
  expect((await vitrine.api.text("GET", `/api/calls/${card.id}/result`)).length).toBeGreaterThan(
    50 * MB,
  );
  expect((await call(vitrine, "endless")).text).toContain("over 64 MB (limits.messageMB)");
});

test("past each limit comes a refusal that names its setting", async ({
  capped,
  mock,
  socketTo,
}) => {
  const schemaOf = (properties) => ({ ...read, inputSchema: { type: "object", properties } });
  const tools = {
    sized,
    save: {},
    any: read,
    show: { ...read, _meta: { ui: { resourceUri: "ui://large" } } },
    slow: schemaOf({ a: { pattern: "^(a|aa)+(?=b)(?!b)\\1" } }),
    wide: schemaOf(Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [`p${i}`, {}]))),
  };
  const servers = {
    s: await mock(serverOf(tools, { "ui://large": { text: "x".repeat(1.5 * MB) } }).handlers),
  };
  const limits = {
    requestMB: 3,
    uploadsMB: 4,
    messageMB: 2,
    templateMB: 1,
    argumentDepth: 5,
    schemaMs: 400,
    subschemas: 2000,
    viewsPerUser: 2,
    viewCalls: 1,
    viewChatMessagesPerMinute: 1,
    storageMB: 1,
    modelInputMB: 1,
    downloadMB: 1,
    chatMessageKB: 1,
    savedViews: 1,
    viewMessageMB: 3,
  };
  const vitrine = await capped(400, { servers, config: { limits } });
  const { api } = vitrine;
  const refused = (promise, key) => expect(promise).rejects.toThrow(`(limits.${key})`);

  expect(await answerOn(await socketTo(vitrine, head(vitrine, 100_000 * MB)))).toMatch(
    /^HTTP\/1.1 413.*3 MB \(limits.requestMB\)/s,
  );
  const upload = await socketTo(vitrine, head(vitrine, 3 * MB));
  expect((await call(vitrine, "any")).status, "an upload holds up no small request").toBe(200);
  expect(await answerOn(await socketTo(vitrine, head(vitrine, 3 * MB)))).toMatch(
    /^HTTP\/1.1 503.*Retry-After.*limits.uploadsMB/s,
  );
  upload.destroy();

  expect((await call(vitrine, "sized", { bytes: 3 * MB })).text).toContain("limits.messageMB");
  await refused(viewOn(api, "show"), "templateMB");
  await refused(api.run("s", "any", { a: [[[[[]]]]] }), "argumentDepth");
  await refused(api.run("s", "slow", { a: `${"a".repeat(200)}b` }), "schemaMs");
  expect((await api.servers())[0].warnings.join()).toMatch(/wide is left out.*limits.subschemas/);

  const [oldest, , view] = [
    await viewOn(api, "any"),
    await viewOn(api, "any"),
    await viewOn(api, "any"),
  ];
  await expect(oldest.ask("any")).rejects.toThrow(/view is closed/);
  expect(view.limits.messageBytes).toBe(3 * MB);
  const large = "x".repeat(1.1 * MB);
  await refused(view.post("state", { stateJson: JSON.stringify({ large }) }), "viewStateMB");
  await refused(view.post("storage", { clear: false, items: [["a", large]] }), "storageMB");
  await refused(view.post("context", { params: text(large) }), "modelInputMB");
  await refused(view.post("download", { files: [{ size: 2 * MB }] }), "downloadMB");
  await view.post("messages", text("one"));
  await refused(view.post("messages", text("two")), "viewChatMessagesPerMinute");
  await refused(
    api.post(`/api/conversations/${view.card.conversationId}/messages`, { text: "x".repeat(1001) }),
    "chatMessageKB",
  );
  const save = (name) => view.call("vitrine/save_view", { name, tool: "any", argumentsJson: "{}" });
  await save("one");
  expect((await save("two")).content[0].text).toContain("limits.savedViews");
  await view.ask("save");
  await refused(view.ask("save"), "viewCalls");

  await test.step("limits change on a reload", async () => {
    await reload(vitrine, { servers, config: { limits: { viewMessagesPerSecond: 1 } } });
    expect((await call(vitrine, "sized", { bytes: 3 * MB })).text.length).toBeGreaterThan(3 * MB);
    await refused(
      Promise.all(Array.from({ length: 30 }, () => view.post("state", { stateJson: "{}" }))),
      "viewMessagesPerSecond",
    );

    await reload(vitrine, { servers, config: { limits: { connections: 50 } } });
    const held = await Promise.all(Array.from({ length: 50 }, () => socketTo(vitrine)));
    expect(await answerOn(await socketTo(vitrine))).toMatch(/^HTTP\/1.1 503.*limits.connections/s);
    for (const socket of held) socket.destroy();
    await expect.poll(async () => (await call(vitrine, "any")).status).toBe(200);
  });
});

test("overload gets 429 or 503 at once, and hurts only its own", async ({ capped, mock }) => {
  const held = [];
  const stuck = (name) =>
    mock({ ...serverOf({ [name]: {} }).handlers, "tools/call": ({ answer }) => held.push(answer) });
  const servers = {
    a: await stuck("a"),
    b: await stuck("b"),
    ok: await mock(serverOf({ ok: read }).handlers),
  };
  const vitrine = await capped(400, {
    servers,
    config: { limits: { callsPerServer: 3, callsPerUser: 4, calls: 5 } },
  });
  const kim = await invite(vitrine, "kim");
  const asKim = { token: await tokenOf(kim) };
  const waiting = [];
  const hold = async (name, options) => {
    waiting.push(call(vitrine, name, {}, options));
    await expect.poll(() => held).toHaveLength(waiting.length);
  };
  const refusal = (status, key) => ({ status, text: expect.stringContaining(`limits.${key})`) });

  for (const _ of [1, 2, 3]) await hold("a");
  const flood = await Promise.all(Array.from({ length: 200 }, () => call(vitrine, "a", {}, asKim)));
  expect(flood).toMatchObject(Array(200).fill(refusal(503, "callsPerServer")));
  expect(flood[0].headers.get("Retry-After")).toBe("1");
  await expect(kim.run("a", "a")).rejects.toThrow(/503.*callsPerServer/);
  expect((await call(vitrine, "ok")).status).toBe(200);

  await hold("b");
  expect(await call(vitrine, "ok")).toMatchObject(refusal(429, "callsPerUser"));
  await until(kim, await kim.run("ok", "ok"), { state: "done" });
  await hold("b", asKim);
  expect(await call(vitrine, "ok", {}, asKim)).toMatchObject(refusal(503, "calls"));

  for (const answer of held) answer(text("late"));
  expect(await Promise.all(waiting)).toMatchObject(Array(5).fill({ status: 200 }));
  expect((await call(vitrine, "ok")).status).toBe(200);
  expect(held).toHaveLength(5);
});
