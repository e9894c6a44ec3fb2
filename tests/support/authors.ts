import { execFile } from "node:child_process";
import { join } from "node:path";
import { binary, root } from "./vitrine.ts";

export const samples = join(root, "tests/support/authors");

/** Runs a command of the program to its end. */
export function command(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(binary, args, { maxBuffer: 2 ** 26, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}
