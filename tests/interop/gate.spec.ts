import { expect } from "@playwright/test";
import { Probe } from "../support/probe.ts";
import { test as base, until } from "./harness.ts";

/** Vitrine with the probe server, and one open view of the probe's app. */
const test = base.extend({
  async world({ start, after }, use) {
    const probe = new Probe();
    after(() => probe.remove());
    const vitrine = await start({ servers: { probe: probe.config() }, demo: true });
    const { api } = vitrine;
    const card = await api.run("probe", "show_app");
    const view = await api.post(`/api/calls/${card.id}/views`);
    const ask = (tool, args = {}, more = {}) =>
      api.post(`/api/views/${view.id}/calls`, {
        tool,
        argumentsJson: JSON.stringify(args),
        ...more,
      });
    const audit = async () => (await api.get("/api/audit")).entries;
    await use({ vitrine, api, probe, card, view, ask, audit });
  },
});

test("an app reaches only its own server's tools that are open to apps", async ({ world }) => {
  const { api, probe, card, ask, audit } = world;
  await until(api, await ask("app_only"), { state: "done", conversationId: card.conversationId });
  await expect(ask("model_only")).rejects.toThrow(/403.*not open to apps/);
  await expect(ask("list_stock", {}, { server: "demo" })).rejects.toThrow(/404.*has no tool/);
  await expect(api.run("probe", "app_only")).rejects.toThrow(/403/);

  expect(probe.calls("model_only")).toEqual([]);
  expect(probe.calls("app_only")).toHaveLength(1);
  expect((await audit()).slice(0, 3)).toMatchObject([
    { origin: "person", tool: "app_only", outcome: "refused" },
    { origin: "app", server: "probe", tool: "list_stock", outcome: "refused" },
    { origin: "app", tool: "model_only", outcome: "refused" },
  ]);
});

test("a bad or undeclared argument is refused by name", async ({ world: { probe, ask } }) => {
  await expect(ask("save_note", { text: "a", admin: true })).rejects.toThrow(/422.*"path":"admin"/);
  await expect(ask("order", { lines: [{ price: 1 }, { price: "2" }] })).rejects.toThrow(
    /lines\[1\]\.price: expected a number/,
  );
  expect(probe.received()).not.toMatch(/"name":"(save_note|order)"/);
});

test("an approval covers one call, once", async ({ world: { api, probe, card, ask, audit } }) => {
  const call = await ask("save_note", { text: "a" });
  expect(call.state).toBe("pending");
  expect(probe.calls("save_note")).toEqual([]);

  const approve = () => api.request("POST", `/api/calls/${call.id}/approve`, {});
  const answers = await Promise.all([approve(), approve(), approve()]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  await until(api, call, { state: "done" });
  expect(probe.calls("save_note")).toEqual([{ text: "a" }]);
  expect((await audit())[0]).toMatchObject({
    user: "owner",
    conversation: card.conversationId,
    origin: "app",
    templateHash: expect.stringMatching(/^[0-9a-f]{64}$/),
    argumentsJson: '{"text":"a"}',
    decision: "approved",
    outcome: "done",
  });
  expect((await ask("save_note", { text: "a" })).state).toBe("pending");
});

test("an edit is a new call, checked and audited afresh", async ({ world }) => {
  const { api, probe, ask, audit } = world;
  const asked = await ask("save_note", { text: "a" });
  const edit = (argumentsJson) => api.post(`/api/calls/${asked.id}/approve`, { argumentsJson });
  await expect(edit('{"text":5}')).rejects.toThrow(/422/);
  const edited = await edit('{"text":"b"}');

  await until(api, edited, { state: "done", origin: "app" });
  await until(api, asked, { state: "replaced", replacedBy: edited.id });
  expect(probe.calls("save_note")).toEqual([{ text: "b" }]);
  expect((await audit()).slice(0, 3)).toMatchObject([
    { decision: "edited", outcome: "done", replaces: asked.id },
    { call: asked.id, outcome: "replaced" },
    { decision: "refused", argumentsJson: '{"text":5}' },
  ]);
});

test("a grant releases what waits, and ends when it is revoked", async ({
  world: { api, ask },
}) => {
  const note = () => ask("save_note", { text: "a" });
  const [first, second] = [await note(), await note()];
  await api.post(`/api/calls/${first.id}/approve`, { grant: "always" });
  await until(api, second, { state: "done" });
  expect((await note()).state).toBe("running");

  const { grants } = await api.get("/api/grants");
  await api.text("DELETE", `/api/grants/${grants[0].id}`);
  expect((await note()).state).toBe("pending");
});

test("a destructive tool always asks, and the question survives a restart", async ({ world }) => {
  const { vitrine, probe } = world;
  const call = await vitrine.api.run("probe", "wipe", { text: "all" });
  await vitrine.restart();
  const approve = (body) => vitrine.api.post(`/api/calls/${call.id}/approve`, body);
  await expect(approve({ grant: "always" })).rejects.toThrow(/403/);
  expect(probe.calls("wipe")).toEqual([]);
  await until(vitrine.api, await approve({}), { state: "done" });
});

test("a closed view has no authority left", async ({ world: { api, view, ask } }) => {
  const waiting = await ask("save_note", { text: "a" });
  await api.post(`/api/views/${view.id}/close`);
  await until(api, waiting, { state: "cancelled" });
  await expect(ask("app_only")).rejects.toThrow(/404.*closed/);
});

test("an app cannot pile up calls without end", async ({ world: { ask } }) => {
  await Promise.all(Array.from({ length: 100 }, () => ask("save_note", { text: "a" })));
  await expect(ask("save_note", { text: "a" })).rejects.toThrow(/429.*100 calls/);
});

test("a grant does not release a waiting call that the user has not seen", async ({
  world: { api, ask },
}) => {
  const [seen, unseen] = [
    await ask("save_note", { text: "a" }),
    await ask("save_note", { text: "b" }),
  ];
  await until(api, await api.post(`/api/calls/${seen.id}/approve`, { grant: "view" }), {
    state: "done",
  });
  expect(await api.get(`/api/calls/${unseen.id}`)).toMatchObject({ state: "pending" });
});

test("a grant does not pass to another server that takes the name", async ({ world }) => {
  const { vitrine, api, probe, ask } = world;
  const asked = await ask("save_note", { text: "a" });
  await until(api, await api.post(`/api/calls/${asked.id}/approve`, { grant: "always" }), {
    state: "done",
  });
  await vitrine.restart();
  expect((await ask("save_note", { text: "a" })).state).toBe("running");

  const other = probe.config();
  await vitrine.restart(() =>
    vitrine.configure({ servers: { probe: { ...other, args: [...other.args, "other"] } } }),
  );
  expect((await ask("save_note", { text: "a" })).state).toBe("pending");
});

test("an approval does not cover a tool that has become destructive", async ({ world }) => {
  const { vitrine, api, probe, ask } = world;
  const asked = await ask("save_note", { text: "a" });
  const toolSettings = { save_note: { effect: "destructive" } };
  await vitrine.restart(() =>
    vitrine.configure({ servers: { probe: { ...probe.config(), toolSettings } } }),
  );
  const approve = () => api.post(`/api/calls/${asked.id}/approve`);
  await expect(approve()).rejects.toThrow(/403.*become destructive/);
  expect(probe.calls("save_note")).toEqual([]);
  await until(api, await approve(), { state: "done", effect: "destructive" });
});

test("arguments that are too deep are refused, and leave the log readable", async ({
  world: { view, api, audit },
}) => {
  for (const depth of [201, 255, 256, 100_000]) {
    const argumentsJson = `{"text":${"[".repeat(depth)}${"]".repeat(depth)}}`;
    await expect(
      api.post(`/api/views/${view.id}/calls`, { tool: "save_note", argumentsJson }),
    ).rejects.toThrow(/422.*nested deeper/);
  }
  expect((await audit())[0]).toMatchObject({ tool: "save_note", outcome: "refused" });
});
