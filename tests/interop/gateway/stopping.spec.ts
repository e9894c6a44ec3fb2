// A stdio gateway that is told to stop while a call is under way.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as allOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { binary } from "../../support/vitrine.ts";
import { serverOf, text, write } from "../mock.ts";
import { test } from "../team/harness.ts";

for (const size of [10, 500_000]) {
  test(`the host gets the last result whole, of ${size} characters`, async ({
    mock,
    folder,
    after,
  }) => {
    const result = text("x".repeat(size));
    const { handlers } = serverOf({ save: write });
    const entry = await mock({
      ...handlers,
      "tools/call": async ({ answer }) => {
        child.kill("SIGTERM");
        await sleep(200);
        answer(result);
      },
    });
    const config = join(folder, "config.json");
    writeFileSync(config, JSON.stringify({ mcpServers: { s: entry } }));
    const child = spawn(binary, ["gateway", "--config", config, "--data", folder]);
    after(() => child.kill("SIGKILL"));
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "save", _meta } };
    child.stdin.write(`${JSON.stringify(call)}\n`);
    const [output, [status]] = await Promise.all([allOf(child.stdout), once(child, "exit")]);
    expect(JSON.parse(output)).toMatchObject({ id: 1, result });
    expect(status).toBe(0);
  });
}
