// The official clients take the same tour of server-everything, directly and through the gateway.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { npmServer, root } from "../../support/vitrine.ts";
import { asking, endpointOf, eras, test } from "./harness.ts";

const everything = npmServer("everything", "stdio");

/** Leaves out what belongs to the era and not to the server. A modern client drops `execution`. */
function plain(seen) {
  const ofEra = [
    "resultType",
    "ttlMs",
    "cacheScope",
    "execution",
    "io.modelcontextprotocol/serverInfo",
  ];
  return JSON.parse(JSON.stringify(seen), (key, value) =>
    ofEra.includes(key) || (key === "_meta" && Object.keys(value).length === 0) ? undefined : value,
  );
}

async function typescriptTour(connect, target, era) {
  const asked = [];
  const elicit = ({ message, mode }) => {
    asked.push(message);
    return mode === "url" ? { action: "decline" } : { action: "accept", content: { name: "이름" } };
  };
  const client = await connect(target, { era, capabilities: asking, elicit });
  const progress = [];
  const onprogress = (report) => progress.push(report);
  const failure = (error) => error.message;
  const resources = await client.listResources();
  const { uri } = resources.resources[0];
  const seen = {
    instructions: client.getInstructions(),
    tools: await client.listTools(),
    echo: await client.run("echo", { message: "울산\n" }),
    invalid: (await client.run("get-sum", { a: "one", b: 2 })).isError,
    structured: await client.run("get-structured-content", { location: "Chicago" }),
    annotated: await client.run("get-annotated-message", {
      messageType: "error",
      includeImage: true,
    }),
    links: await client.run("get-resource-links", { count: 2 }),
    long: await client.run(
      "trigger-long-running-operation",
      { duration: 0.2, steps: 2 },
      { onprogress },
    ),
    firstProgress: progress[0],
    form: await client.run("trigger-elicitation-request"),
    url: await client.run("trigger-url-elicitation", {
      url: "https://example.com/",
      elicitationId: "e",
    }),
    asked,
    resources,
    templates: await client.listResourceTemplates(),
    read: await client.readResource({ uri }),
    missing: await client.readResource({ uri: "demo://nothing" }).catch(failure),
    prompts: await client.listPrompts(),
    prompt: await client.getPrompt({ name: "args-prompt", arguments: { city: "Ulsan" } }),
    completion: await client.complete({
      ref: { type: "ref/prompt", name: "completable-prompt" },
      argument: { name: "department", value: "E" },
    }),
  };

  await client.follow(uri);
  await client.run("toggle-subscriber-updates");
  await client.hears("resources/updated");
  await client.run("toggle-subscriber-updates");
  if (era === "legacy") await client.hears("message");
  await client.close();
  return plain(seen);
}

async function pythonTour(_, target, era) {
  const args = [
    join(root, "tests/interop/gateway/tour.py"),
    era === "modern" ? "auto" : era,
    JSON.stringify(target),
  ];
  const { stdout } = await promisify(execFile)(join(root, ".cache/python/bin/python"), args);
  const { version, progress, ...seen } = JSON.parse(stdout);
  expect(version).toBe(era === "modern" ? "2026-07-28" : "2025-11-25");
  return plain({ ...seen, firstProgress: progress[0] });
}

for (const [language, tour] of Object.entries({ TypeScript: typescriptTour, Python: pythonTour })) {
  test(`the ${language} client sees the same through the gateway as directly`, async ({
    connect,
    gateway,
    start,
    tap,
  }) => {
    const direct = await tour(connect, everything, "legacy");
    expect(direct.tools.tools.length).toBeGreaterThan(10);
    expect(JSON.stringify(direct)).toMatch(/울산.*이름|이름.*울산/);
    expect(direct.firstProgress).toBeDefined();

    const servers = { everything: tap.stdio("client", everything) };
    const http = endpointOf(await start({ servers }));
    for (const era of eras) {
      expect(
        await tour(connect, tap.stdio("server", await gateway(servers)), era),
        `${era}, stdio`,
      ).toEqual(direct);
      expect(
        await tour(connect, { ...http, url: await tap.http("server", http.url) }, era),
        `${era}, HTTP`,
      ).toEqual(direct);
    }
  });
}
