// Runs the load generator in go/load, which checks each reply and reads the contender's clock.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Client } from "./client.ts";
import type { Running } from "./contenders.ts";
import { installed } from "./program.ts";
import type { Work } from "./work.ts";

export interface Load {
  /** With the calls from before the clock started. */
  sent: number;
  calls: number;
  seconds: number;
  processorMs: number;
  p50Ms: number;
  p99Ms: number;
  replyBytes: number;
}

export async function load(target: Running, work: Work, connections: number, seconds: number) {
  const client = await Client.connect(target);
  const request = client.wire("tools/call", { name: work.name, arguments: work.arguments });
  const { url, pids, sameId } = target;
  const job = { address: new URL(url).host, request, expected: work.expected, pids, sameId };
  const run = promisify(execFile)(installed("go/load"), { env: { GOMAXPROCS: "1" } });
  run.child.stdin?.end(JSON.stringify({ ...job, connections, seconds }));
  return JSON.parse((await run).stdout) as Load;
}
