import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import type { Call, Conversation } from "../../web/host/api/types.ts";
import { type Api, intervals } from "../support/api.ts";
import { type Options, root, Vitrine } from "../support/vitrine.ts";

/** The config entry of one of the servers in this folder. */
export function script(name: "official" | "quirky", ...args: string[]) {
  const file = join(root, `tests/interop/servers/${name}.mjs`);
  return { command: process.execPath, args: [file, ...args] };
}

type CleanUp = () => unknown;

export const test = base.extend<{
  /** Takes what to do when the test ends, last first. */
  after: (cleanUp: CleanUp) => void;
  start: (options: Options) => Promise<Vitrine>;
  officialHttp: (era: string, port?: string) => Promise<{ url: string; stop: CleanUp }>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  async after({}, use) {
    const cleanUps: CleanUp[] = [];
    await use((cleanUp) => cleanUps.unshift(cleanUp));
    for (const cleanUp of cleanUps) await cleanUp();
  },
  start: ({ after }, use) =>
    use(async (options) => {
      const vitrine = await Vitrine.start(options);
      after(() => vitrine.stop());
      return vitrine;
    }),
  officialHttp: ({ after }, use) =>
    use(async (era, port = "0") => {
      const { command, args } = script("official", "http", era, port);
      const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
      const exited = once(child, "exit");
      const stop = () => child.kill() && exited;
      after(stop);
      const [url] = await once(createInterface(child.stdout), "line");
      return { url, stop };
    }),
});

/** Starts a call in a new conversation, and does not wait for it. */
export async function launch(api: Api, server: string, tool: string, argumentsJson = "{}") {
  const { id } = await api.post<Conversation>("/api/conversations");
  return api.post<Call>(`/api/conversations/${id}/calls`, { server, tool, argumentsJson });
}

/** Waits until the call matches, and returns it. */
export async function until(api: Api, call: Call, expected: Partial<Call>) {
  const read = () => api.get<Call>(`/api/calls/${call.id}`);
  await expect.poll(read, { timeout: 30_000, intervals }).toMatchObject(expected);
  return read();
}

/** Runs a tool that must succeed, and returns its first text. */
export async function textOf(api: Api, server: string, tool: string, args: object = {}) {
  const call = await api.run(server, tool, args);
  expect(call, call.message).toMatchObject({ state: "done" });
  return JSON.parse(await api.text("GET", `/api/calls/${call.id}/result`)).content[0].text;
}
