// The memory that open `subscriptions/listen` streams add to the gateway.
import { connect, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryMB } from "../../process.ts";
import { Client } from "../client.ts";
import { startGateway } from "../gateway.ts";
import { benchServer, type Defer, scoped } from "../program.ts";
import { goal, type Report } from "../report.ts";
import { type Settings, spreadOf } from "../rounds.ts";

const streams = 10_000;
const atOnce = 50;

function acknowledged(socket: Socket) {
  return new Promise<void>((resolve, reject) => {
    let text = "";
    const fail = () => reject(new Error(`A stream was not acknowledged: ${text}`));
    socket.on("error", reject).on("close", fail).setTimeout(30_000, fail);
    socket.on("data", (chunk) => {
      text += chunk;
      if (!text.startsWith("HTTP/1.1 200")) fail();
      else if (text.includes("notifications/subscriptions/acknowledged")) resolve();
    });
  });
}

async function measure(defer: Defer) {
  const gateway = await startGateway(defer, "stateless", { command: benchServer });
  const client = await Client.connect(gateway);
  const request = client.wire("subscriptions/listen", {
    notifications: { toolsListChanged: true },
  });
  const sockets: Socket[] = [];
  defer(async () => sockets.map((socket) => socket.destroy()));

  let ended = 0;
  async function openSome() {
    while (sockets.length < streams) {
      const socket = connect(Number(new URL(gateway.url).port), "127.0.0.1");
      sockets.push(socket);
      socket.write(request);
      socket.on("close", () => ended++);
      // The last chunk ends a stream, and leaves its connection open.
      socket.on("data", (chunk) => chunk.includes("0\r\n\r\n") && ended++);
      await acknowledged(socket);
    }
  }
  const beforeMB = memoryMB(gateway.pids[0], "VmRSS");
  await Promise.all(Array.from({ length: atOnce }, openSome));
  await sleep(1000);
  const afterMB = memoryMB(gateway.pids[0], "VmRSS");
  await client.tool("echo");
  if (ended) throw new Error(`${ended} streams ended early.`);
  return { beforeMB, afterMB };
}

export async function streamsRow(_: Defer, { rounds }: Settings): Promise<Report> {
  const samples = [];
  for (let round = 0; round < rounds; round++) samples.push(await scoped(measure));
  const growth = spreadOf(samples.map((one) => one.afterMB - one.beforeMB));
  const line = {
    Streams: streams,
    "Before, MB": spreadOf(samples.map((one) => one.beforeMB)).median,
    "Growth, MB": growth,
    "KB a stream": (growth.median * 1024) / streams,
  };
  const goals = [goal("Growth, MB", growth.median, "under", 100)];
  return { title: "Open streams", lines: [line], goals };
}
