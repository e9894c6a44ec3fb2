import { expect } from "@playwright/test";
import { Hold } from "../support/provider.ts";
import { until } from "./harness.ts";
import { read, text } from "./mock.ts";
import { call, done, test } from "./talk.ts";

const quantity = { inputSchema: { type: "object", properties: { n: { type: "integer" } } } };

test("calls run side by side, and each card appears while the model writes", async ({ talk }) => {
  const waiting = [];
  const { chat, provider, results, api } = await talk(
    { find: read, save: {} },
    {
      handlers: {
        // Neither is answered until both have come.
        "tools/call"({ params, answer }) {
          waiting.push(() => answer(text(`got ${params.arguments.q}`)));
          if (waiting.length === 2) for (const go of waiting.reverse()) go();
        },
      },
    },
  );
  const hold = new Hold("Uls");
  const calls = ["Busan", "Ulsan"].map((q) => ({ tool: "find", args: { q } }));
  provider.will(
    { text: "Looking.", calls, hold, usage: { input: 100, output: 7 } },
    { ...done, usage: { input: 150, output: 2 } },
  );
  await chat.send("low stock?");
  const early = await chat.until(({ calls }) => calls[1]?.argumentsJson === '{"q":"Uls"}' && calls);
  expect(early.map(({ state }) => state)).toEqual(["preparing", "preparing"]);
  expect((await api.get("/api/audit")).entries).toEqual([]);
  hold.release();

  expect(await chat.ended()).toMatchObject({ state: "done", inputTokens: 250, outputTokens: 9 });
  expect(results().map(({ text }) => text)).toEqual(["got Busan", "got Ulsan"]);
  const { calls: cards, conversation } = await chat.read();
  expect(cards).toMatchObject(
    early.map(({ id, position }) => ({ id, position, origin: "model", state: "done" })),
  );
  expect(conversation.title).toBe("low stock?");
  expect(await chat.lines()).toEqual(["person: low stock?", "model: Looking.", "model: Done."]);

  // An app is not to see a write's arguments before they are approved.
  const write = new Hold("secr");
  provider.will({ ...call("save", { q: "secret" }), hold: write });
  await chat.send("save");
  await write.reached;
  expect(await chat.call("preparing")).toMatchObject({ tool: "save", argumentsJson: "{}" });
});

test("denials, edits and mistakes go back to the model", async ({ talk }) => {
  const { chat, provider, results, api, calls } = await talk({
    order: quantity,
    failing: { ...read, run: () => ({ ...text("No such plant."), isError: true }) },
    helper: { ...read, _meta: { ui: { visibility: ["app"] } } },
  });
  const asked = [
    ["order", { n: 1 }],
    ["order", { n: 2 }],
    ["order", { n: "many" }],
    ["order", '{"n": '],
    ["failing"],
    ["s__helper"],
  ];
  provider.will({ calls: asked.map(([tool, args]) => ({ tool, args })) }, done);
  await chat.send("order");
  const [first, second] = await chat.until(({ calls }) => calls[4]?.state === "error" && calls);
  await api.post(`/api/calls/${first.id}/deny`);
  await api.post(`/api/calls/${second.id}/approve`, { argumentsJson: '{"n":20}' });
  expect(await chat.ended()).toMatchObject({ state: "done" });

  expect(results().map(({ text, isError }) => [text, isError])).toEqual([
    [expect.stringContaining("The user denied"), true],
    ['The user changed the arguments. The call ran with: {"n":20}\nok', false],
    [expect.stringContaining("n: expected a whole number"), true],
    [expect.stringContaining("not valid JSON"), true],
    ["No such plant.", true],
    ["There is no tool s__helper.", true],
  ]);
  expect(calls).toEqual([
    ["failing", {}],
    ["order", { n: 20 }],
  ]);
  expect(provider.last.tools.map(({ name }) => name)).toEqual(["s__order", "s__failing"]);
});

test("a turn ends at its step limit, and can be told to go on", async ({ talk }) => {
  const { chat, provider, calls } = await talk({ find: read }, { model: { maxSteps: 2 } });
  provider.will(call("find"), call("find"), done);
  expect(await chat.say("loop")).toMatchObject({
    state: "stopped",
    notice: expect.stringContaining("2 steps"),
  });
  expect(provider.requests).toHaveLength(2);
  expect(await chat.retry()).toMatchObject({ state: "done" });
  expect(calls).toHaveLength(2);
});

for (const api of ["openai", "anthropic"]) {
  test(`B53: after Stop the conversation goes on (${api})`, async ({ talk }) => {
    const heard = [];
    const { chat, provider, turn, results } = await talk(
      { slow: read, order: {} },
      {
        api,
        handlers: {
          "tools/call": ({ params }) => heard.push(params.name),
          "notifications/cancelled"({ response }) {
            heard.push("cancelled");
            response.writeHead(202).end();
          },
        },
      },
    );
    provider.will({ calls: [{ tool: "slow" }, { tool: "order" }] });
    await chat.send("one");
    await chat.call("pending");
    await expect.poll(() => heard).toEqual(["slow"]);
    await chat.post("stop");
    expect((await chat.read()).turns).toMatchObject([{ state: "stopped" }]);
    await expect.poll(() => heard).toEqual(["slow", "cancelled"]);

    provider.will({ text: "Half", ...call("slow", { q: "abcdef" }), stallAfter: "abc" });
    await chat.send("two");
    await chat.call("preparing");
    expect(results().map(({ text }) => text)).toEqual(
      Array(2).fill(expect.stringContaining("cancelled")),
    );
    await chat.post("stop");
    await provider.last.closed;

    await turn("three", done);
    expect(provider.last.messages.flatMap(({ calls }) => calls)).toHaveLength(2);
    expect((await chat.read()).calls.map(({ state }) => state)).toEqual(Array(3).fill("cancelled"));
    expect(await chat.lines()).toEqual([
      "person: one",
      "person: two",
      "model: Half",
      "person: three",
      "model: Done.",
    ]);
    expect(heard).toHaveLength(2);
  });
}

test("a pending approval and a half-written reply survive a restart", async ({ talk }) => {
  const { chat, provider, vitrine, calls, results } = await talk({ order: quantity });
  provider.will(call("order", { n: 5 }), { text: "Half an answer", stallAfter: "Half" }, done);
  await chat.send("order");
  const pending = await chat.call("pending");

  await vitrine.restart();
  await vitrine.api.post(`/api/calls/${pending.id}/approve`);
  await expect.poll(() => chat.through(vitrine.api).lines()).toContain("model: Half");
  await vitrine.restart(undefined, "SIGKILL");

  const later = chat.through(vitrine.api);
  expect(await later.ended()).toMatchObject({ state: "done" });
  expect(await later.lines()).toEqual(["person: order", "model: Done."]);
  expect(calls).toEqual([["order", { n: 5 }]]);
  expect(results()).toMatchObject([{ text: "ok" }]);
});

test("of two processes on one folder, one runs the turn and either takes the approval", async ({
  talk,
  start,
}) => {
  const { chat, provider, vitrine, options, calls } = await talk({ order: quantity });
  const other = await start({ ...options, dataDir: vitrine.dataDir });
  provider.will(call("order", { n: 5 }), done);
  await chat.send("order");
  const pending = await chat.through(other.api).call("pending");
  await other.api.post(`/api/calls/${pending.id}/approve`);
  await until(vitrine.api, pending, { state: "done" });
  expect(await chat.through(other.api).ended()).toMatchObject({ state: "done" });
  expect([provider.requests.length, calls.length]).toEqual([2, 1]);
});

test("a message joins the turn that runs, and edit and retry replace what followed", async ({
  talk,
}) => {
  const { chat, provider, api } = await talk({ order: quantity });
  const hold = new Hold("Fir");
  provider.will({ text: "First.", hold }, { text: "Second." });
  await chat.send("one");
  await hold.reached;
  const two = await chat.send("two");
  await expect(chat.send("new", { replaces: two.id })).rejects.toThrow(/409/);
  hold.release();
  await chat.ended();
  expect(await chat.lines()).toEqual([
    "person: one",
    "model: First.",
    "person: two",
    "model: Second.",
  ]);
  expect((await chat.read()).turns).toHaveLength(1);

  provider.will(call("order", { n: 3 }), { text: "Ordered." }, { text: "Afresh." });
  await chat.send("order", { replaces: two.id });
  await api.post(`/api/calls/${(await chat.call("pending")).id}/approve`);
  await chat.ended();
  expect(provider.last.raw).not.toMatch(/two|Second/);

  await chat.retry();
  expect(await chat.lines()).toEqual([
    "person: one",
    "model: First.",
    "person: order",
    "model: Afresh.",
  ]);
  expect(provider.last.messages.at(-1).text).toMatch(/s\/order.*discarded.*\{"n":3\}/);
  await expect(chat.send(" ")).rejects.toThrow(/422.*empty/);
  await expect(chat.send("x".repeat(200_001))).rejects.toThrow(/422.*limit/);
  await expect(chat.send("hi", { model: "none" })).rejects.toThrow(/404.*no model none/);
});

test("conversations are searched, renamed, exported and deleted", async ({ talk }) => {
  const { chat, provider, api, turn } = await talk({
    find: { ...read, run: () => text("the result") },
  });
  await turn("울산 <b>stock</b> 100%", call("find", { q: 1 }), {
    text: "**Low**: <img src=x> ![](http://127.0.0.1:1/x)",
  });
  const path = `/api/conversations/${chat.id}`;
  const hits = async (words) =>
    (await api.get(`/api/conversations?search=${encodeURIComponent(words)}`)).conversations.length;
  await api.post(path, { title: "Friday" });
  for (const words of ["friDAY", "울산 low", "0%", "find"])
    expect(await hits(words), words).toBe(1);
  for (const words of ["울산 high", "1%", "st_ck", "type"])
    expect(await hits(words), words).toBe(0);
  await expect(api.post(path, { title: " " })).rejects.toThrow(/422/);

  const markdown = await api.text("GET", `${path}/export?format=markdown`);
  expect(markdown).toMatch(
    /^# Friday\n[\s\S]*울산[\s\S]*s \/ find \(done\)\n\n {4}\{"q":1\}[\s\S]*\*\*Low\*\*/,
  );
  expect(markdown).not.toMatch(/<img|<b>|!\[/);
  const whole = await api.get(`${path}/export?format=json`);
  expect(whole.results[whole.calls[0].id]).toEqual(text("the result"));

  provider.will({ stallAfter: "", text: "never" });
  await chat.send("more");
  expect((await api.request("DELETE", path)).status).toBe(409);
  await chat.post("stop");
  await api.text("DELETE", path);
  expect((await api.request("GET", path)).status).toBe(404);
  expect(await hits("")).toBe(0);
  expect((await api.get("/api/audit")).entries).toMatchObject([{ tool: "find", origin: "model" }]);
});
