// Runs a stdio server, and notes each line that passes. Usage: tap.mjs FILE COMMAND…
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [file, command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
const relay = (from, input, output) =>
  createInterface(input).on("line", (line) => {
    appendFileSync(file, `${JSON.stringify({ link: process.pid, from, line })}\n`);
    output.write(`${line}\n`);
  });
relay("client", process.stdin, child.stdin).on("close", () => child.stdin.end());
relay("server", child.stdout, process.stdout);
process.on("SIGTERM", () => child.kill());
child.on("close", (code) => process.exit(code ?? 1));
