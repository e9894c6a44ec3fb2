import { randomBytes } from "node:crypto";
import { Api } from "./api.ts";
import { startNginx } from "./nginx.ts";
import { freePort } from "./ports.ts";
import { Postgres } from "./postgres.ts";
import { type Options, Vitrine } from "./vitrine.ts";

/** Two nodes on one PostgreSQL, each with its own data folder, behind round-robin nginx. */
export class Cluster {
  /** The `origin` and `api` of each reach that node alone. */
  readonly nodes: Vitrine[] = [];
  readonly token = randomBytes(16).toString("hex");
  /** Through nginx. */
  api!: Api;
  private stopNginx?: () => Promise<void>;

  /** `origin` is that of nginx. */
  private constructor(readonly origin: string) {}

  /**
   * Both nodes get these options, and start at once on an empty database. Give a stdio server a
   * `cwd`, or it is another server on each node.
   */
  static async start(options: Options = {}) {
    const database = await (await Postgres.shared()).database();
    const port = await freePort();
    const cluster = new Cluster(`http://127.0.0.1:${port}`);
    const node = {
      ...options,
      database,
      proxied: true,
      config: { publicUrl: cluster.origin, ...options.config },
      env: {
        VITRINE_TOKEN: cluster.token,
        VITRINE_SECRET_KEY: randomBytes(32).toString("hex"),
        ...options.env,
      },
    };
    const started = await Promise.allSettled([Vitrine.start(node), Vitrine.start(node)]);
    for (const one of started) if (one.status === "fulfilled") cluster.nodes.push(one.value);
    try {
      for (const one of started) if (one.status === "rejected") throw one.reason;
      const origins = cluster.nodes.map(({ origin }) => origin);
      cluster.stopNginx = await startNginx(port, origins);
      cluster.api = await Api.signIn(cluster.origin, cluster.token);
    } catch (error) {
      await cluster.stop();
      throw error;
    }
    return cluster;
  }

  async stop() {
    await this.stopNginx?.();
    await Promise.all(this.nodes.map((node) => node.stop()));
  }
}
