// What a screen's "Open in the browser" finds of its call.
import { expect } from "@playwright/test";
import { read, serverOf } from "../mock.ts";
import { records } from "../team/harness.ts";
import { endpointOf, test, withApps } from "./harness.ts";

test("a write opens from its audit record, and a proposal whose card is deleted does not", async ({
  start,
  mock,
  connect,
}) => {
  const { handlers, calls } = serverOf({
    save: { inputSchema: { properties: { rows: { type: "array", items: { type: "object" } } } } },
    propose: read,
  });
  const toolSettings = { propose: { screen: { confirm: { tool: "save", into: "rows" } } } };
  const vitrine = await start({ servers: { s: { ...(await mock(handlers)), toolSettings } } });
  const client = await connect(endpointOf(vitrine, "s"), { capabilities: withApps });
  const pathOf = async (tool, argumentsJson) => {
    const asked = { tool, argumentsJson, resultJson: '{"content":[]}' };
    return new URL((await client.run("vitrine__open_page", asked)).structuredContent.url).pathname;
  };

  await client.run("save", { a: 1, b: 2 });
  expect(await pathOf("save", '{"a":1,"b":3}')).toBe("/run/s/save");
  const page = await pathOf("save", '{"b":2,"a":1}');
  expect(await pathOf("save", '{"a":1,"b":2}')).toBe(page);
  const opened = await vitrine.api.get(page.replace("/c/", "/api/conversations/"));
  expect(opened.calls).toMatchObject([{ tool: "save", state: "done" }]);
  expect(calls).toHaveLength(1);

  expect((await client.run("propose"))._meta).toHaveProperty(["vitrine/draft", "handle"]);
  const proposal = await pathOf("propose", "{}");
  await vitrine.api.text("DELETE", proposal.replace("/c/", "/api/conversations/"));
  expect(await pathOf("propose", "{}")).toBe("/run/s/propose");
});

test("a write that went to another server of the same name does not open", async ({
  start,
  mock,
  connect,
}) => {
  const serve = async () => ({ s: await mock(serverOf({ save: {} }).handlers) });
  const vitrine = await start({ servers: await serve() });
  const client = () => connect(endpointOf(vitrine, "s"), { capabilities: withApps });
  const pathOf = async (argumentsJson) => {
    const asked = { tool: "save", argumentsJson, resultJson: '{"content":[]}' };
    const { structuredContent } = await (await client()).run("vitrine__open_page", asked);
    return new URL(structuredContent.url).pathname;
  };
  for (const a of [1, 2]) await (await client()).run("save", { a });

  await vitrine.restart();
  expect(await pathOf('{"a":1}')).toMatch(/^\/c\//);
  await vitrine.restart(async () => vitrine.configure({ servers: await serve() }));
  expect(await pathOf('{"a":2}')).toBe("/run/s/save");
});

test("a screen's calls by its route leave no row", async ({ start, mock, connect }) => {
  const entry = await mock(serverOf({ find: read, save: {} }).handlers);
  const vitrine = await start({ servers: { s: entry, t: entry } });
  const client = await connect(endpointOf(vitrine), { capabilities: withApps });
  const { handle } = (await client.run("s__find"))._meta["vitrine/route"];
  await client.run("vitrine__read", { handle, name: "find" });
  await client.run("vitrine__call", { handle, name: "save" });

  const all = await records(vitrine);
  expect(all.map(({ tool, outcome }) => `${tool} ${outcome}`)).toEqual([
    "find done",
    "find done",
    "save running",
    "save done",
  ]);
  for (const { call } of all)
    expect((await vitrine.api.request("GET", `/api/calls/${call}`)).status).toBe(404);
});
