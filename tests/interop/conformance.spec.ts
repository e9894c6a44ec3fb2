// The official conformance suite, on the SDK's server and on Vitrine's own client.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { load } from "js-yaml";
import { built, listen } from "../support/sdk.ts";
import { root } from "../support/vitrine.ts";

const suite = join(root, "node_modules/@modelcontextprotocol/conformance");
const required = (version) =>
  load(readFileSync(join(suite, `requirements/${version}.yaml`), "utf8"));

/** Runs the suite, and gives the checks of each scenario. */
async function run(...args) {
  const folder = test.info().outputPath(crypto.randomUUID());
  const { error, output } = await new Promise((resolve) =>
    execFile(
      process.execPath,
      [join(suite, "dist/index.js"), ...args, "-o", folder],
      (error, ...all) => resolve({ error, output: all.join("") }),
    ),
  );
  expect.soft(error?.code, output.slice(-3000)).toBeUndefined();
  return (scenario) => {
    const name = new RegExp(`^(server-)?${scenario}-\\d{4}-`);
    const found = readdirSync(folder, { recursive: true }).find((entry) => name.test(entry));
    return found ? JSON.parse(readFileSync(join(folder, found, "checks.json"), "utf8")) : [];
  };
}

/** A warning fails too, and so does a scenario in which nothing was checked. */
function expectPassed(scenario, checks) {
  const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
  expect
    .soft(
      faults.map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
      scenario,
    )
    .toEqual([]);
  expect
    .soft(
      checks.map(({ status }) => status),
      scenario,
    )
    .toContain("SUCCESS");
}

for (const { version, servers, clients, unscored } of [
  {
    version: "2025-11-25",
    servers: 30,
    clients: 18,
    unscored: ["server-session-lifecycle", "json-schema-2020-12"],
  },
  {
    version: "2026-07-28",
    servers: 37,
    clients: 32,
    unscored: [
      "json-schema-2020-12",
      "http-header-validation",
      "http-custom-header-server-validation",
    ],
  },
]) {
  test(`the SDK's server passes all ${servers} scored scenarios of ${version}`, async () => {
    const scenarios = required(version).server;
    expect(scenarios).toHaveLength(servers);
    const server = await listen("conformance-server");
    try {
      const checksOf = await run("server", "--url", server.url.href, "--requirements", version);
      for (const scenario of [...scenarios, ...unscored])
        expectPassed(scenario, checksOf(scenario));
    } finally {
      await server.stop();
    }
  });

  test(`the client passes all ${clients} scored scenarios of ${version}`, async () => {
    const scenarios = required(version).client;
    expect(scenarios).toHaveLength(clients);
    const command = `'${built("conformance-client")}'`;
    const checksOf = await run("client", "--command", command, "--requirements", version);
    for (const scenario of scenarios) expectPassed(scenario, checksOf(scenario));
  });
}
