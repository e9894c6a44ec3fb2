// For tests of the programs that are built on the SDK.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { binary } from "./vitrine.ts";

export const built = (program: string) => join(dirname(binary), program);

/** Starts a server on HTTP. `stop` throws if it has ended by itself. */
export async function listen(program: string, port = "0") {
  const child = spawn(built(program), ["--port", port]);
  const closed = once(child, "close");
  const said: string[] = [];
  const lines = createInterface(child.stderr).on("line", (line) => said.push(line));
  const [first] = await once(lines, "line");
  return {
    url: new URL(first.split(" ").at(-1)),
    async stop() {
      child.kill();
      const [, signal] = await closed;
      if (signal !== "SIGTERM") throw new Error(`${program} had ended: ${said.join("\n")}`);
    },
  };
}
