import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./vitrine.ts";

/** The tests' own MCP server (probe/server.mjs), and a record of what reached it. */
export class Probe {
  readonly dir = mkdtempSync(join(tmpdir(), "vitrine-probe-"));
  private readonly log = join(this.dir, "received.jsonl");

  constructor() {
    this.forget();
  }

  /** Its entry in `mcpServers`. */
  config(env: Record<string, string> = {}) {
    const args = [join(root, "tests/support/probe/server.mjs")];
    return { command: process.execPath, args, env: { PROBE_LOG: this.log, ...env } };
  }

  /** The exact text that the server has read since `forget`. */
  received() {
    return readFileSync(this.log, "utf8");
  }

  /** The arguments of each call of a tool. */
  calls(tool: string) {
    const messages = this.received()
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    return messages
      .filter(({ method, params }) => method === "tools/call" && params.name === tool)
      .map(({ params }) => params.arguments);
  }

  forget() {
    writeFileSync(this.log, "");
  }

  remove() {
    rmSync(this.dir, { recursive: true });
  }
}
