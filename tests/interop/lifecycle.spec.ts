import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { binary, npmServer } from "../support/vitrine.ts";
import { launch, script, test, textOf, until } from "./harness.ts";

function isRunning(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`after ${signal}, no child is left and a cut-off write is unknown`, async ({ start }) => {
    const vitrine = await start({ servers: { s: script("quirky") } });
    const family: number[] = JSON.parse(await textOf(vitrine.api, "s", "family"));
    expect(family.filter(isRunning)).toHaveLength(2);
    const call = await launch(vitrine.api, "s", "hang");
    await expect.poll(() => vitrine.api.servers()).toMatchObject([{ stderr: ["hanging"] }]);

    await vitrine.restart(() => expect.poll(() => family.filter(isRunning)).toEqual([]), signal);
    await until(vitrine.api, call, { state: "unknown" });
    const { entries } = await vitrine.api.get("/api/audit");
    expect(entries[0]).toMatchObject({ call: call.id, decision: "person", outcome: "unknown" });
    // The new child has not been sent the write.
    expect(await vitrine.api.servers()).toMatchObject([{ state: "ready", stderr: [] }]);
  });
}

test("a server that keeps failing is retried ever more slowly", async ({ start }) => {
  const { api } = await start({ servers: { s: { command: "false" } } });
  const retries = new Set<number>();
  await expect
    .poll(
      async () => {
        const [{ retryAt }] = await api.servers();
        return retryAt ? retries.add(retryAt).size : 0;
      },
      { intervals: [100], timeout: 60_000 },
    )
    .toBe(3);
  const [first, second, third] = retries;
  expect(second - first).toBeGreaterThanOrEqual(2000);
  expect(third - second).toBeGreaterThanOrEqual(4000);
});

test("a command after -- is a server, and VITRINE_TOKEN sets the token", async ({ start }) => {
  const { command, args } = npmServer("everything", "stdio");
  const vitrine = await start({ command: [command, ...args], env: { VITRINE_TOKEN: "a b&c" } });
  expect(vitrine.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=a%20b%26c$/);
  expect(await textOf(vitrine.api, "server-everything", "echo", { message: "hi" })).toBe(
    "Echo: hi",
  );
});

test("a taken port or a wrong flag stops it with the cause", async ({ start }) => {
  const { origin, dataDir } = await start({});
  const serve = (...args) =>
    spawnSync(binary, ["serve", "--data", dataDir, ...args], { encoding: "utf8" });
  expect(serve("--port", new URL(origin).port)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("Address already in use"),
  });
  expect(serve("--port", "70000")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--port"),
  });
});
