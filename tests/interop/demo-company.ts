// Runs build/demo-server for a test, and talks to it with the official client.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test as base, expect } from "@playwright/test";
import Ajv2020 from "ajv/dist/2020.js";
import { binary } from "../support/vitrine.ts";

export const demoServer = join(dirname(binary), "demo-server");
export const modern = "2026-07-28";
export const legacy = "2025-11-25";

export class Company {
  called = new Set<string>();
  private ajv = new Ajv2020({ formats: { date: /^\d{4}-\d\d-\d\d$/ } });

  constructor(
    readonly client,
    readonly tools,
  ) {}

  /** The structured result, checked against the tool's output schema and its own text. */
  async call(name, args = {}) {
    const result = await this.client.callTool({ name, arguments: args });
    expect(result.isError, result.content[0].text).toBeUndefined();
    const { outputSchema } = this.tools.find((tool) => tool.name === name);
    expect(this.ajv.validate(outputSchema, result.structuredContent), name).toBe(true);
    expect(JSON.stringify(JSON.parse(result.content[0].text))).toBe(
      JSON.stringify(result.structuredContent),
    );
    this.called.add(name);
    return result.structuredContent;
  }

  async all(name, args = {}) {
    return (await this.call(name, { ...args, limit: 20_000 })).items;
  }

  async refusal(name, args) {
    const result = await this.client.callTool({ name, arguments: args });
    expect(result.isError, JSON.stringify(args)).toBe(true);
    return result.content[0].text;
  }
}

/** A data folder, and the servers that run on it. */
class Demo {
  private stops = [];

  constructor(readonly data: string) {}

  async listen() {
    const child = spawn(demoServer, ["--data", this.data, "--port", "0"]);
    const exited = once(child, "exit");
    this.stops.push(() => {
      child.kill();
      return exited;
    });
    const [line] = await once(createInterface(child.stderr), "line");
    expect(line).toMatch(/^demo ready: http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    return new URL(line.split(" ").at(-1));
  }

  async connect({ version = modern, over = "stdio", fetch = undefined, data = this.data } = {}) {
    const versionNegotiation = { mode: version === modern ? "auto" : "legacy" };
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
    const transport =
      over === "stdio"
        ? new StdioClientTransport({ command: demoServer, args: ["--data", data] })
        : new StreamableHTTPClientTransport(await this.listen(), { fetch });
    this.stops.push(() => client.close());
    await client.connect(transport);
    expect(client.getNegotiatedProtocolVersion()).toBe(version);
    return new Company(client, (await client.listTools()).tools);
  }

  async stop() {
    for (const stop of this.stops.splice(0).reverse()) await stop();
  }
}

export const test = base.extend<{ demo: Demo; company: Company }>({
  demo: async ({ playwright: _ }, use) => {
    const demo = new Demo(await mkdtemp(join(tmpdir(), "vitrine-demo-")));
    await use(demo);
    await demo.stop();
    await rm(demo.data, { recursive: true });
  },
  company: async ({ demo }, use) => use(await demo.connect()),
});
