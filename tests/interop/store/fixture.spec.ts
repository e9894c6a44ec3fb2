// tests/fixtures/store-vN is a store as format N wrote it. Every later release must open it
// whole. A new format adds a folder of its own, and never writes an old one again.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";
import { expect } from "@playwright/test";
import { Api } from "../../support/api.ts";
import { attach } from "../../support/attachments.ts";
import { Chat } from "../../support/chat.ts";
import { JobServer } from "../../support/jobs.ts";
import { listen } from "../../support/listener.ts";
import { Postgres } from "../../support/postgres.ts";
import { Provider } from "../../support/provider.ts";
import { binary, root } from "../../support/vitrine.ts";
import { boardWith } from "../boards/harness.ts";
import { endpointOf, withApps } from "../gateway/harness.ts";
import { until } from "../harness.ts";
import { modern, read, serverOf, text, viewOn, write } from "../mock.ts";
import { call, done } from "../talk.ts";
import { invite, reload, test, tokenOf } from "../team/harness.ts";

const fixture = join(root, "tests/fixtures/store-v1");
const env = { VITRINE_SECRET_KEY: "the key of a test fixture, and no secret" };
const exact = '{"code":"007","price":19.990,"id":12345678901234567890,"plant":"울산"}';
const long = "Deliver to gate 4. ".repeat(30);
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

const optionsFor = (folder, database = null) => ({
  servers: { personal },
  config: { roles: { buyer: {} } },
  dataDir: folder,
  database,
  env,
});

async function expectWhole(vitrine) {
  const { api } = vitrine;
  expect(vitrine.command("audit", "verify").status).toBe(0);
  expect(vitrine.command("audit", "export").stdout).toContain(exact);

  const { conversations } = await api.get("/api/conversations");
  const chatTitled = (title) => new Chat(api, conversations.find((one) => one.title === title).id);
  expect(await chatTitled("발주 please").lines()).toEqual(["person: 발주 please", "model: Done."]);
  for (const [words, title] of Object.entries({
    발주: "발주 please",
    "done order": "발주 please",
    show: "show",
  })) {
    const found = await api.get(`/api/conversations?search=${encodeURIComponent(words)}`);
    expect(found.conversations, words).toMatchObject([{ title }]);
  }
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
}

test("a store of the first format opens whole", async ({ start, folder }) => {
  cpSync(fixture, folder, { recursive: true });
  const written = counts(folder);
  expect(Object.keys(written).filter((table) => written[table] === 0)).toEqual([]);
  const vitrine = await start(optionsFor(folder));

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
  // One of them stood for the owner's outside hosts, which now have a scope and no conversation.
  expect(opened.conversations).toBe(written.conversations - 1);
  expect(opened.scopes).toBeGreaterThanOrEqual(written.conversations);
  for (const [table, rows] of Object.entries(written)) {
    if (![...expiring, "conversations"].includes(table))
      expect(opened[table], table).toBeGreaterThanOrEqual(rows);
  }
  await expectWhole(vitrine);
});

for (const format of [2, 3])
  test(`a store of format ${format} opens whole`, async ({ start, folder }) => {
    cpSync(join(root, `tests/fixtures/store-v${format}`), folder, { recursive: true });
    const vitrine = await start(optionsFor(folder));
    await expectWhole(vitrine);
    const { api } = vitrine;
    expect(vitrine.command("audit", "export").stdout.split(long)).toHaveLength(3);
    const [{ id }] = (await api.get("/api/boards")).boards;
    expect(await api.get(`/api/boards/${id}`)).toMatchObject({
      name: "아침",
      sharedWith: ["buyer"],
      tiles: [{ title: "Weekly", show: "table" }],
    });
    expect((await api.get("/api/watches")).watches).toMatchObject([
      { subject: id, state: "paused", schedule: { at: "08:00", timeZone: "Asia/Seoul" } },
    ]);
    expect((await api.get("/api/inbox")).notices).toMatchObject([{ title: "아침" }]);

    const { conversations } = await api.get("/api/conversations");
    const withFile = new Chat(api, conversations.find(({ title }) => title === "Read this").id);
    const { messages, calls } = await withFile.read();
    const [file] = messages[0].attachments;
    expect(await api.text("GET", `/api/attachments/${file.id}`)).toBe("plant\n울산\n");
    expect(calls).toMatchObject([
      { tool: "close_books", state: "done", referral: { approver: "kim", reason: "Checked." } },
    ]);
  });

test("the first format opens whole in PostgreSQL too", async ({ start, folder }) => {
  cpSync(fixture, folder, { recursive: true });
  const database = await (await Postgres.shared()).database();
  const config = join(folder, "moving.json");
  writeFileSync(config, JSON.stringify({ database }));
  // This copies it in its own format, and PostgreSQL then takes the step to the next.
  execFileSync(binary, ["store", "move", "--data", folder, "--config", config]);
  await expectWhole(await start(optionsFor(folder, database)));
});

test("a migration that is killed halfway loses nothing", async ({ start, folder }) => {
  cpSync(fixture, folder, { recursive: true });
  const file = join(folder, "vitrine.db");
  const query = (statement) => {
    const database = new DatabaseSync(file);
    const row = database.prepare(statement).get();
    database.close();
    return row?.n;
  };
  const copies = 5000;
  const columns = query("SELECT group_concat(name) n FROM pragma_table_info('calls')");
  const copied = columns
    .replace(/^id,/, "'copy ' || i,")
    .replace(
      ",arguments,",
      `,'{"password":"secret ' || i || '","pad":"' || hex(randomblob(500)) || '"}',`,
    );
  query(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${copies})
    INSERT INTO calls (${columns}) SELECT ${copied} FROM calls, n WHERE tool = 'ask'`);

  async function killWhen(hasCome) {
    const child = spawn(binary, ["serve", "--port", "0", "--data", folder], {
      env: { ...process.env, ...env },
      stdio: "ignore",
    });
    while (!hasCome() && child.exitCode === null) await setImmediate();
    child.kill("SIGKILL");
    await once(child, "close");
  }
  const logBytes = () => statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  await killWhen(() => logBytes() > 100_000);
  expect(query("SELECT MAX(version) n FROM migrations")).toBe(1);
  const sealed = () => query("SELECT COUNT(*) n FROM calls WHERE arguments LIKE 'sealed:%'");
  await killWhen(() => {
    try {
      return sealed() > 0;
    } catch {
      return false; // It is locked for a moment.
    }
  });
  expect(sealed()).toBeLessThan(copies);

  const vitrine = await start(optionsFor(folder));
  expect(sealed()).toBe(copies);
  for (const i of [1, copies])
    expect((await vitrine.api.get(`/api/calls/copy%20${i}`)).argumentsJson).toContain(
      `"secret ${i}"`,
    );
  await expectWhole(vitrine);
});

if (process.env.VITRINE_WRITE_FIXTURE) {
  test("write a store with every kind of record", async ({ start, mock, after, connect }) => {
    const provider = await Provider.start("anthropic");
    after(() => provider.stop());
    const tools = {
      show: { ...read, _meta: { ui: { resourceUri: "ui://app" } } },
      list: read,
      order: write,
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
    const jobs = await JobServer.start("modern");
    after(() => jobs.stop());
    const options = {
      servers: {
        s: { ...s, toolSettings: { pay: { confirm: true } } },
        jobs: { url: jobs.url },
        personal,
      },
      config: {
        policy: [{ tools: "close_books", action: "approve", approverRole: "buyer" }],
        roles: { buyer: {} },
        models: { m: provider.config() },
        rateLimits: [{ calls: 100, seconds: 86_400 }],
        audit: { otlp: true },
      },
    };
    const collector = await listen();
    after(collector.close);
    const sending = { OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: collector.origin };
    const vitrine = await start({ ...options, database: null, env: { ...env, ...sending } });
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
    const board = await boardWith(api, "아침", {
      view: saved.structuredContent.id,
      title: "Weekly",
    });
    await api.post(`/api/boards/${board.id}/share`, { roles: ["buyer"] });
    const watch = await api.post("/api/watches", {
      of: "board",
      subject: board.id,
      schedule: { at: "08:00", days: [1], timeZone: "Asia/Seoul" },
      condition: { when: "always" },
    });
    await expect.poll(async () => (await api.get("/api/inbox")).notices).toHaveLength(1);
    await api.post(`/api/watches/${watch.id}/pause`);
    await (await connect(endpointOf(vitrine, "s"), { capabilities: withApps })).run("pay");
    await (await connect(endpointOf(vitrine, "s"))).run("order", { note: long });
    const kim = await invite(vitrine, "kim", ["buyer"]);
    await tokenOf(kim);

    const withFile = await Chat.start(api);
    const file = await attach(api, "plants.csv", Buffer.from("plant\n울산\n"));
    provider.will(done);
    await withFile.say("Read this", { attachments: [file.id] });
    const closing = await withFile.post("calls", {
      server: "jobs",
      tool: "close_books",
      argumentsJson: "{}",
    });
    await api.post(`/api/calls/${closing.id}/approve`, {});
    await kim.post(`/api/referrals/${closing.id}/approve`, { reason: "Checked." });
    await (await jobs.next()).finish(text("Closed."));
    await until(api, closing, { state: "done" });

    await api.post("/api/frames");
    await api.post("/api/servers/personal/secrets", { values: { KEY: "a secret" } });
    tools.pay = { description: "Changed." };
    await reload(vitrine, options);
    await expect.poll(async () => (await api.get("/api/admin/pins")).changes).toHaveLength(1);

    await expect.poll(() => collector.paths).not.toEqual([]);

    const target = process.env.VITRINE_WRITE_FIXTURE;
    mkdirSync(target, { recursive: true });
    expect(vitrine.command("store", "backup", join(target, "vitrine.db"))).toMatchObject({
      status: 0,
    });
  });
}
