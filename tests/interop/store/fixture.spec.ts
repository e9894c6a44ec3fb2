// tests/fixtures/store-v1 is a store as the first format wrote it. Every later release must open it
// whole. A new format adds a folder of its own, and never writes an old one again.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect } from "@playwright/test";
import { Api } from "../../support/api.ts";
import { Chat } from "../../support/chat.ts";
import { Provider } from "../../support/provider.ts";
import { root } from "../../support/vitrine.ts";
import { endpointOf, withApps } from "../gateway/harness.ts";
import { until } from "../harness.ts";
import { modern, read, serverOf, text, viewOn } from "../mock.ts";
import { call, done } from "../talk.ts";
import { invite, reload, test, tokenOf } from "../team/harness.ts";

const fixture = join(root, "tests/fixtures/store-v1");
const env = { VITRINE_SECRET_KEY: "the key of a test fixture, and no secret" };
const exact = '{"code":"007","price":19.990,"id":12345678901234567890,"plant":"울산"}';
// It needs no particular port or folder, so its secret opens wherever the tests run.
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is the config's own variable.
const personal = { command: "true", cwd: "/", env: { KEY: "${secret:KEY}" } };

/** How many rows each table has. */
function counts(folder) {
  const database = new DatabaseSync(join(folder, "vitrine.db"));
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const count = ({ name }) => [name, database.prepare(`SELECT COUNT(*) n FROM ${name}`).get().n];
  const found = Object.fromEntries(tables.map(count));
  database.close();
  return found;
}

test("a store of the first format opens whole", async ({ start, folder }) => {
  cpSync(fixture, folder, { recursive: true });
  const written = counts(folder);
  expect(Object.keys(written).filter((table) => written[table] === 0)).toEqual([]);
  const options = {
    servers: { personal },
    config: { roles: { buyer: {} } },
    dataDir: folder,
    database: null,
    env,
  };
  const vitrine = await start(options);
  const { api } = vitrine;

  // The rest expire, and so may be gone by now.
  const expiring = [
    "sign_ins",
    "views",
    "view_messages",
    "rates",
    "drafts",
    "calls",
    "results",
    "card_data",
  ];
  const opened = counts(folder);
  for (const [table, rows] of Object.entries(written)) {
    if (!expiring.includes(table)) expect(opened[table], table).toBeGreaterThanOrEqual(rows);
  }
  expect(vitrine.command("audit", "verify").status).toBe(0);
  expect(vitrine.command("audit", "export").stdout).toContain(exact);

  const { conversations } = await api.get("/api/conversations");
  const chatTitled = (title) => new Chat(api, conversations.find((one) => one.title === title).id);
  expect(await chatTitled("발주 please").lines()).toEqual(["person: 발주 please", "model: Done."]);
  const [card] = (await chatTitled("show").read()).calls;
  expect(card).toMatchObject({ state: "done", argumentsJson: exact });
  expect(await api.get(`/api/calls/${card.id}/result`)).toMatchObject(text("ok"));
  const view = await api.post(`/api/calls/${card.id}/views`);
  expect(view).toMatchObject({
    builtIn: false,
    stateJson: '{"tab":2}',
    storage: [["theme", "dark"]],
  });
  expect(await api.text("GET", `/api/templates/${view.templateHash}`)).toBe("<p>app");

  expect(await api.get("/api/grants")).toMatchObject({
    grants: [{ tool: "order", scope: "always" }],
    consents: [{ permission: "camera" }],
  });
  expect((await api.get("/api/admin/pins")).changes).toMatchObject([
    { tool: "pay", kind: "definition" },
  ]);
  expect(await api.servers()).toMatchObject([
    { account: { secrets: [{ name: "KEY", isSet: true }] } },
  ]);
  const { link } = await api.post("/api/admin/users", { id: "kim" });
  const kim = await Api.signIn(vitrine.origin, new URL(link).searchParams.get("token"));
  expect((await kim.get("/api/saved-views")).views).toMatchObject([
    { name: "Weekly", sharedWith: ["buyer"] },
  ]);
});

if (process.env.VITRINE_WRITE_FIXTURE) {
  test("write a store with every kind of record", async ({ start, mock, after, connect }) => {
    const provider = await Provider.start("anthropic");
    after(() => provider.stop());
    const tools = {
      show: { ...read, _meta: { ui: { resourceUri: "ui://app" } } },
      list: read,
      order: {},
      pay: {},
      ask: read,
    };
    const { handlers } = serverOf(tools, {
      "ui://app": { text: "<p>app", _meta: { ui: { permissions: { camera: {} } } } },
    });
    const params = { message: "Sure?", requestedSchema: { type: "object", properties: {} } };
    const s = await mock({
      ...handlers,
      "server/discover": modern["server/discover"],
      "tools/call": (request) =>
        request.params.name === "ask" && !request.params.inputResponses
          ? request.answer({
              resultType: "input_required",
              inputRequests: { q: { method: "elicitation/create", params } },
            })
          : handlers["tools/call"](request),
    });
    const options = {
      servers: { s: { ...s, toolSettings: { pay: { confirm: true } } }, personal },
      config: {
        roles: { buyer: {} },
        models: { m: provider.config() },
        rateLimits: [{ calls: 100, seconds: 86_400 }],
      },
    };
    const vitrine = await start({ ...options, database: null, env });
    const { api } = vitrine;

    const chat = await Chat.start(api);
    provider.will(call("order"), done);
    await chat.send("발주 please");
    await api.post(`/api/calls/${(await chat.call("pending")).id}/approve`, { grant: "always" });
    await chat.ended();
    const asking = await chat.post("calls", { server: "s", tool: "ask", argumentsJson: "{}" });
    await api.post(`/api/questions/${(await chat.until(({ questions }) => questions[0])).id}`, {
      action: "decline",
    });
    await until(api, asking, { state: "done" });

    const view = await viewOn(api, "show", exact);
    await view.post("state", { stateJson: '{"tab":2}' });
    await view.post("storage", { clear: false, items: [["theme", "dark"]] });
    await view.post("consent", { allowed: true });
    await view.post("log", {
      messages: [{ direction: "from-app", method: "ping", time: 1, size: 2, outcome: "sent" }],
    });
    const saved = await view.call("vitrine/save_view", {
      name: "Weekly",
      tool: "list",
      argumentsJson: exact,
    });
    await api.post(`/api/saved-views/${saved.structuredContent.id}/share`, { roles: ["buyer"] });
    await (await connect(endpointOf(vitrine, "s"), { capabilities: withApps })).run("pay");
    await tokenOf(await invite(vitrine, "kim", ["buyer"]));
    await api.post("/api/servers/personal/secrets", { values: { KEY: "a secret" } });
    tools.pay = { description: "Changed." };
    await reload(vitrine, options);
    await expect.poll(async () => (await api.get("/api/admin/pins")).changes).toHaveLength(1);

    const target = process.env.VITRINE_WRITE_FIXTURE;
    mkdirSync(target, { recursive: true });
    expect(vitrine.command("store", "backup", join(target, "vitrine.db"))).toMatchObject({
      status: 0,
    });
  });
}
