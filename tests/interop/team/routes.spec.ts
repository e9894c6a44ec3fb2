// Every route, as nobody, as another user and as a non-admin. The routes are read from the source,
// so one that is added there fails this test until it has a rule here.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { attach } from "../../support/attachments.ts";
import { Chat } from "../../support/chat.ts";
import { Provider } from "../../support/provider.ts";
import { root } from "../../support/vitrine.ts";
import { read, serverOf, text, viewOn } from "../mock.ts";
import { invite, test } from "./harness.ts";

// anyone: needs no sign-in. self: about the caller alone, or about what the policy opens to them.
// admin: for admins. Any other rule names the kind of object that only its user may reach.
const rules = {
  anyone: [
    "GET /api/sign-in",
    "POST /api/sign-in",
    "POST /api/sign-in/start",
    "POST /api/sign-in/finish",
  ],
  self: [
    "GET /api/me",
    "GET /api/sign-ins",
    "POST /api/tokens",
    "GET /api/grants",
    "GET /api/audit",
    "GET /api/audit/export",
    "GET /api/servers",
    "GET /api/tools",
    "GET /api/models",
    "POST /api/attachments",
    "GET /api/conversations",
    "POST /api/conversations",
    "GET /api/saved-views",
    "POST /api/frames",
    "GET /api/boards",
    "POST /api/boards",
    "GET /api/watches",
    "GET /api/inbox",
    "GET /api/referrals",
    "POST /api/inbox/read",
    "POST /api/inbox/clear",
    "POST /api/sign-out",
  ],
  admin: [
    "GET /api/admin/users",
    "POST /api/admin/users",
    "POST /api/admin/users/*",
    "POST /api/admin/users/*/sign-out",
    "GET /api/admin/pins",
    "POST /api/admin/pins/*",
    "GET /api/admin/why",
    "GET /api/admin/added",
    "POST /api/admin/added",
    "DELETE /api/admin/added/*",
    "GET /api/servers/*/marks",
    "POST /api/servers/*/marks",
  ],
  server: [
    "GET /api/servers/*/home",
    "GET /api/servers/*/history",
    "POST /api/sources/mark",
    ...["retry", "connect", "connected", "secrets", "disconnect", "favourites", "context"].map(
      (end) => `POST /api/servers/*/${end}`,
    ),
  ],
  signIn: ["DELETE /api/sign-ins/*"],
  grant: ["DELETE /api/grants/*"],
  consent: ["DELETE /api/consents/*"],
  template: ["GET /api/templates/*"],
  message: ["POST /api/messages/*/release"],
  file: ["GET /api/attachments/*", "DELETE /api/attachments/*"],
  question: ["POST /api/questions/*"],
  conversation: [
    "GET /api/events",
    "GET /api/conversations/*",
    "POST /api/conversations/*",
    "DELETE /api/conversations/*",
    "GET /api/conversations/*/export",
    "POST /api/joins",
    ...["calls", "lookups", "messages", "retry", "stop"].map(
      (end) => `POST /api/conversations/*/${end}`,
    ),
  ],
  saved: [
    "GET /api/saved-views/*",
    "POST /api/saved-views/*",
    "DELETE /api/saved-views/*",
    "POST /api/saved-views/*/run",
    "POST /api/saved-views/*/share",
    "POST /api/watches",
  ],
  board: [
    "GET /api/boards/*",
    "POST /api/boards/*",
    "DELETE /api/boards/*",
    ...["tiles", "share", "read", "open"].map((end) => `POST /api/boards/*/${end}`),
  ],
  watch: [
    "POST /api/watches/*",
    "DELETE /api/watches/*",
    "POST /api/watches/*/start",
    "POST /api/watches/*/pause",
  ],
  proposal: ["GET /api/calls/*/board", "POST /api/calls/*/board"],
  card: [
    "GET /api/calls/*",
    "GET /api/calls/*/result",
    "GET /api/calls/*/model-view",
    "POST /api/calls/*/views",
    "POST /api/sources/standing",
    "POST /api/sources/amounts",
    "POST /api/joins/preview",
    "GET /api/audit/calls/*",
    "GET /api/audit/calls/*/result",
  ],
  referral: ["POST /api/referrals/*/approve", "POST /api/referrals/*/deny"],
  pending: [
    "GET /api/calls/*/approval",
    ...["approve", "deny", "cancel"].map((end) => `POST /api/calls/*/${end}`),
  ],
  view: [
    "GET /api/views/*/result",
    "GET /api/views/*/log",
    ...[
      "log",
      "close",
      "consent",
      "calls",
      "relay",
      "state",
      "shown",
      "storage",
      "context",
      "messages",
      "tools",
      "link",
      "download",
    ].map((end) => `POST /api/views/*/${end}`),
  ],
};

/** What is outside the API, and what nobody gets there. */
const parts = {
  "/api": 404,
  "/mcp": 401,
  "/mcp-download": 404,
  "/.well-known/oauth-protected-resource": 404,
  "/oauth/client.json": 200,
  "/healthz": 200,
  "/readyz": 200,
  "/metrics": 401,
};

const source = (file) => readFileSync(join(root, "src/host", file), "utf8");

function rowsIn(rows, row) {
  const found = [...rows.matchAll(row)].map((match) => match.slice(1).join(" "));
  expect(found).toHaveLength(rows.split("{").length - 1);
  return found.sort();
}

test("every route has a rule", () => {
  const api = readdirSync(join(root, "src/host/api")).map((file) => source(`api/${file}`));
  const tables = [...api.join("").matchAll(/^const Routes (\w+) = \{(.*?)\};/gms)];
  const [, served] = source("api/router.cpp").match(/std::array route_tables\{(.*?)\};/s);
  expect(served.match(/\w+/g).sort()).toEqual(tables.map(([, name]) => name).sort());
  const routes = tables.map(([, , rows]) => rows).join("");
  expect(rowsIn(routes, /\{"(\w+)",\s*"([^"]+)"/g)).toEqual(Object.values(rules).flat().sort());

  const [, roots] = source("web_host.cpp").match(/auto roots = .*?\(\{(.*?)\}\);/s);
  expect(rowsIn(roots, /\{"([^"]+)"/g)).toEqual(Object.keys(parts).sort());
});

test("every route keeps its rule", async ({ start, mock, after }) => {
  const model = await Provider.start("anthropic");
  after(() => model.stop());
  const app = { ...read, _meta: { ui: { resourceUri: "ui://app" } } };
  const server = serverOf(
    { show: app, find: { ...read, run: () => text("a,b\n1,2\n3,4") }, save: {}, keep: {}, pay: {} },
    { "ui://app": { _meta: { ui: { permissions: { camera: {} } } } } },
  );
  const asking = ({ params, answer }) =>
    params.inputResponses
      ? answer({ content: [] })
      : answer({
          resultType: "input_required",
          inputRequests: {
            q: {
              method: "elicitation/create",
              params: { message: "?", requestedSchema: { type: "object", properties: {} } },
            },
          },
        });
  const discover = ({ answer }) =>
    answer({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } });
  const vitrine = await start({
    servers: {
      s: await mock(server.handlers),
      asks: await mock({
        ...serverOf({ ask: read }).handlers,
        "server/discover": discover,
        "tools/call": asking,
      }),
    },
    config: {
      roles: { insider: {} },
      models: { m: model.config() },
      policy: [
        { roles: "insider", tools: "pay", action: "approve", approverRole: "admin" },
        { roles: "insider", effects: "read", action: "allow" },
        { roles: "insider", action: "ask" },
        { roles: "admin", action: "ask" },
        { action: "deny" },
      ],
    },
  });
  const [kim, lee] = [await invite(vitrine, "kim", ["insider"]), await invite(vitrine, "lee")];

  const view = await viewOn(kim, "show", { secret: "kim's" });
  await view.post("consent", { allowed: true });
  await kim.post(`/api/calls/${(await view.ask("keep")).id}/approve`, { grant: "always" });
  await view.post("messages", { content: { type: "text", text: "kim's" } });
  const saved = await view.call("vitrine/save_view", {
    name: "kim's",
    tool: "find",
    argumentsJson: "{}",
  });
  const chat = new Chat(kim, view.card.conversationId);
  await chat.post("calls", { server: "asks", tool: "ask", argumentsJson: "{}" });
  const board = await kim.post("/api/boards", { name: "kim's" });
  const watched = {
    of: "view",
    subject: saved.structuredContent.id,
    schedule: { at: "08:00", days: [1], timeZone: "UTC" },
    condition: { when: "changes" },
  };
  const watch = await kim.post("/api/watches", watched);
  await expect.poll(async () => (await kim.get("/api/watches")).watches[0].ranAt).not.toBeNull();
  const found = await kim.run("s", "find");
  const asker = new Chat(kim, found.conversationId);
  const tiles = [{ result: found.position, title: "kim's", show: "table" }];
  model.will(
    { calls: [{ tool: "propose_board", args: { name: "kim's", tiles } }] },
    { text: "So." },
  );
  await asker.say("A board, please");
  const { grants, consents } = await kim.get("/api/grants");
  const ids = {
    admin: "kim",
    server: "s",
    signIn: (await kim.get("/api/sign-ins")).signIns[0].id,
    grant: grants[0].id,
    consent: consents[0].id,
    template: view.templateHash,
    message: (await chat.read()).messages[0].id,
    file: (await attach(kim, "kim.txt", "kim's")).id,
    question: (await chat.until(({ questions }) => questions[0])).id,
    conversation: chat.id,
    saved: saved.structuredContent.id,
    card: view.card.id,
    pending: (await view.ask("save")).id,
    referral: (await kim.post(`/api/calls/${(await view.ask("pay")).id}/approve`)).id,
    view: view.id,
    board: board.id,
    watch: watch.id,
    proposal: (await asker.read()).messages.flatMap(({ calls }) => calls)[0].proposal,
  };
  const state = async () => [
    await chat.read(),
    ...(await Promise.all(
      ["grants", "saved-views", "sign-ins", "me", "boards", "watches"].map((what) =>
        kim.get(`/api/${what}`),
      ),
    )),
  ];
  const before = await state();

  // It is valid for every route, so that only the rule can be what refuses it.
  const own = (await lee.post("/api/conversations")).id;
  const body = {
    server: "s",
    tool: "find",
    argumentsJson: "{}",
    title: "x",
    text: "x",
    name: "x",
    days: 1,
    id: "kim",
    roles: [],
    today: "2026-01-01",
    messages: [],
    action: "decline",
    token: "x",
    binding: "x",
    on: true,
    valueJson: "1",
    snippet: "true",
    ...watched,
    newest: "x",
    timeZone: "UTC",
    show: "table",
    card: view.card.id,
    sources: [{ card: view.card.id }],
  };
  const send = (headers, route, rule) => {
    const [method, path] = route.replace("*", ids[rule]).split(" ");
    const conversation = rule === "conversation" ? `&conversation=${chat.id}` : "";
    const given = { ...body, conversation: conversation ? chat.id : own };
    return fetch(
      `${vitrine.origin}${path}?today=2026-01-01&format=json&origin=app&tool=find&kind=server${conversation}`.replace(
        /(audit\/export).*/,
        "$1",
      ),
      {
        method,
        headers,
        body:
          method === "POST"
            ? JSON.stringify(rule === "referral" ? { reason: "x" } : given)
            : undefined,
      },
    );
  };

  const all = Object.entries(rules).flatMap(([rule, routes]) =>
    routes.map((route) => [rule, route]),
  );
  const last = (route) => route === "POST /api/sign-out";
  for (const [rule, route] of all.toSorted((a, b) => last(a[1]) - last(b[1]))) {
    const nobody = await send({}, route, rule);
    if (rule === "anyone") {
      expect.soft(await nobody.text(), route).not.toContain("Sign in first");
      continue;
    }
    expect.soft(nobody.status, `${route} as nobody`).toBe(401);
    const cookieAlone = await send({ Cookie: kim.headers.Cookie }, route, rule);
    expect.soft(cookieAlone.status, `${route} with a cookie alone`).toBe(401);

    const other = await send(lee.headers, route, rule);
    const status = { self: 200, admin: 403, server: 403 }[rule] ?? 404;
    expect.soft(other.status, `${route} as another user`).toBe(status);
    if (rule === "self") expect.soft(await other.text(), route).not.toContain("kim");
    if (rule === "admin")
      expect.soft((await send(kim.headers, route, rule)).status, route).toBe(403);
  }
  for (const [path, status] of Object.entries(parts)) {
    expect.soft((await fetch(vitrine.origin + path)).status, path).toBe(status);
  }

  expect(await state()).toEqual(before);
  expect(server.calls.map(([tool]) => tool)).toEqual(["show", "keep", "find", "find"]);
  await test.step("the same reads work for their owner", async () => {
    for (const [rule, route] of all.filter(
      ([rule, route]) => route.startsWith("GET") && rule !== "admin",
    )) {
      const response = await send(kim.headers, route, rule);
      expect.soft(response.status, route).toBe(200);
      await response.body.cancel();
    }
  });
});
