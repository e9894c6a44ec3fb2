import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Api } from "./api.ts";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.VITRINE_BIN ?? join(root, "build/vitrine");

export interface Options {
  /** The `mcpServers` of the config file. */
  servers?: Record<string, object>;
  demo?: boolean;
  /** Added to Vitrine's own environment. */
  env?: Record<string, string>;
}

/** The config entry of an official server from npm, such as `npmServer("memory")`. */
export function npmServer(name: string, ...args: string[]) {
  const script = join(root, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
  return { command: process.execPath, args: [script, ...args] };
}

/** A running `vitrine serve` on a data folder of its own. */
export class Vitrine {
  /** The printed link, with its token. */
  link = "";
  origin = "";
  token = "";
  stderr = "";
  api!: Api;
  private child!: ChildProcess;

  private constructor(
    private readonly dir: string,
    private readonly options: Options,
  ) {}

  /** Resolves when every server is ready or has failed. */
  static async start(options: Options = {}) {
    const vitrine = new Vitrine(await mkdtemp(join(tmpdir(), "vitrine-test-")), options);
    await writeFile(vitrine.configFile, JSON.stringify({ mcpServers: options.servers ?? {} }));
    try {
      await vitrine.launch("0");
    } catch (error) {
      await vitrine.stop();
      throw error;
    }
    return vitrine;
  }

  get dataDir() {
    return join(this.dir, "data");
  }

  get configFile() {
    return join(this.dir, "config.json");
  }

  /** Starts again on the same data and port. `meanwhile` runs while Vitrine is away. */
  async restart(meanwhile?: () => Promise<void>) {
    await this.end();
    await meanwhile?.();
    await this.launch(new URL(this.origin).port);
  }

  /** Ends the process and removes its data. */
  async stop() {
    await this.end();
    await rm(this.dir, { recursive: true, force: true });
  }

  private async launch(port: string) {
    const args = ["serve", "--config", this.configFile, "--data", this.dataDir, "--port", port];
    const child = spawn(binary, this.options.demo ? [...args, "--demo"] : args, {
      env: { ...process.env, ...this.options.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.child = child;
    child.stderr.setEncoding("utf8").on("data", (text) => {
      this.stderr += text;
    });
    const line = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject);
      child.once("close", (code) => reject(new Error(`Vitrine exited (${code}): ${this.stderr}`)));
    });
    this.link = line.replace("Vitrine ready: ", "");
    const url = new URL(this.link);
    this.origin = url.origin;
    this.token = url.searchParams.get("token") ?? "";
    this.api = await Api.signIn(this.origin, this.token);
    await this.api.servers();
  }

  private async end() {
    const { child } = this;
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    child.kill("SIGTERM");
    await once(child, "exit");
  }
}
