// The time from a start to a list of tools, and the memory a second later.
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../../tests/support/ports.ts";
import { binary } from "../../../tests/support/vitrine.ts";
import { childrenOf, memoryMB, privateMB } from "../../process.ts";
import { Client } from "../client.ts";
import { peers, scratchFolder, startSdk } from "../contenders.ts";
import { type Defer, launch, scoped } from "../program.ts";
import { goal, type Report } from "../report.ts";
import { interleave, type Settings, spreadOf } from "../rounds.ts";

async function startDemo(defer: Defer) {
  const [folder, port, token] = [await scratchFolder(defer), await freePort(), crypto.randomUUID()];
  const command = [binary, "serve", "--demo", "--data", folder, "--port", `${port}`];
  const { pid, url } = await launch(defer, port, command, { VITRINE_TOKEN: token });
  await (await Client.connect({ url, token, mode: "stateless" })).tool("list_stock");
  return pid;
}

async function startTypeScript(defer: Defer) {
  const server = await startSdk(defer, "typescript", "stateless");
  await (await Client.connect(server)).tool("echo");
  return server.pids[0];
}

const contenders = [
  { name: "`vitrine serve --demo`", start: startDemo },
  { name: peers.typescript, start: startTypeScript },
];

function measure({ start }: (typeof contenders)[number]) {
  return scoped(async (defer) => {
    const began = performance.now();
    const pid = await start(defer);
    const readyMs = performance.now() - began;
    await sleep(1000);
    // The demo is the same program, so the pages that it shares are counted already.
    const childMB = childrenOf(pid).reduce((sum, child) => sum + privateMB(child), 0);
    return { readyMs, ownMB: memoryMB(pid, "VmRSS"), childMB };
  });
}

export async function idleRow(_: Defer, { rounds }: Settings): Promise<Report> {
  await interleave(contenders, 1, measure); // Fills the page cache.
  const results = await interleave(contenders, rounds, measure);
  const lines = results.map(({ subject, samples }) => ({
    Contender: subject.name,
    "Ready, ms": spreadOf(samples.map((one) => one.readyMs)),
    "Own MB": spreadOf(samples.map((one) => one.ownMB)).median,
    "Its children add, MB": spreadOf(samples.map((one) => one.childMB)).median,
    "Together, MB": spreadOf(samples.map((one) => one.ownMB + one.childMB)).median,
  }));
  const [vitrine, typescript] = lines;
  const lead = typescript["Ready, ms"].median / vitrine["Ready, ms"].median;
  const goals = [
    goal("Vitrine's own MB", vitrine["Own MB"], "under", 30),
    goal("MB with the demo's process", vitrine["Together, MB"], "under", 30),
    goal("Time to ready: TypeScript SDK ÷ Vitrine", lead, "over", 1),
  ];
  return { title: "Idle, with the demo", lines, goals };
}
