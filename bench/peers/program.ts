// Starts and stops the programs that are measured.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../tests/support/vitrine.ts";

/** Where bench/run has put a peer. */
export const installed = (path: string) => join(root, ".cache/bench", path);
export const benchServer = process.env.VITRINE_BENCH_SERVER ?? join(root, "build/bench-server");

type Cleanup = () => Promise<unknown>;
export type Defer = (cleanup: Cleanup) => void;

/** Runs `body`, and then what it has deferred, last first, whatever has failed. */
export async function scoped<T>(body: (defer: Defer) => Promise<T>) {
  const cleanups: Cleanup[] = [];
  try {
    return await body((cleanup) => cleanups.unshift(cleanup));
  } finally {
    for (const cleanup of cleanups) {
      await cleanup().catch((error) => {
        console.error(error);
        process.exitCode = 1;
      });
    }
  }
}

async function accepts(port: number) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Resolves when the program listens on `port`. */
export async function launch(defer: Defer, port: number, command: string[], env = {}) {
  const [program = "", ...args] = command;
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log = (log + text).slice(-2000);
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  defer(async () => {
    if (!child.kill()) throw new Error(`${program} ended early: ${log}`);
    await exited;
  });
  const deadline = Date.now() + 120_000;
  while (!(await accepts(port))) {
    if (child.exitCode !== null || child.signalCode || Date.now() > deadline) {
      throw new Error(`${program} does not listen: ${log}`);
    }
    await sleep(2);
  }
  return { pid: child.pid as number, url: `http://127.0.0.1:${port}/mcp` };
}
