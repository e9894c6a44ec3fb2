import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect } from "@playwright/test";
import { binary, root } from "../support/vitrine.ts";
import { launch, script, test, until } from "./harness.ts";

const audit = (dataDir: string, ...args: string[]) =>
  spawnSync(binary, ["audit", ...args, "--data", dataDir], { encoding: "utf8" });

const exported = (dataDir: string) => audit(dataDir, "export").stdout.trimEnd().split("\n");

function alter(dataDir: string, statement: string) {
  const database = new DatabaseSync(join(dataDir, "vitrine.db"));
  database.exec(`PRAGMA busy_timeout = 10000; ${statement}`);
  database.close();
}

test("the export can be verified by the documented rule, and holds no secret", async ({
  start,
}) => {
  const { api, dataDir } = await start({ servers: { s: script("quirky") } });
  await api.run("s", "mirror", '{"id":9007199254740993,"login":{"password":"hunter22"}}');
  await expect(api.run("s", "nothing", { apiKey: "hunter22" })).rejects.toThrow(/404/);

  const lines = exported(dataDir);
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries.map(({ record }) => record.outcome)).toEqual(["running", "done", "refused"]);
  expect(lines[0]).toContain('{"id":9007199254740993,"login":{"password":"[redacted]"}}');
  expect(lines.join()).not.toContain("hunter22");

  let previous = entries[0].record.chain;
  for (const [index, line] of lines.entries()) {
    const record = line.slice(line.indexOf('"record":') + '"record":'.length, -1);
    previous = createHash("sha256").update(`${previous}\n${record}`).digest("hex");
    expect(entries[index].hash).toBe(previous);
  }
  expect(JSON.parse(audit(dataDir, "verify", "--json").stdout)).toMatchObject({
    intact: true,
    records: 3,
    chains: [{ head: previous }],
  });
});

test("verify names a changed record, and a folder with no data", async ({ start }) => {
  const { api, dataDir } = await start({ servers: { s: script("quirky") } });
  await api.run("s", "mirror", { amount: 100 });
  expect(audit(dataDir, "verify")).toMatchObject({ status: 0 });

  alter(dataDir, `UPDATE audit SET record = replace(record, 'amount', 'count') WHERE id = 1`);
  expect(audit(dataDir, "verify")).toMatchObject({
    status: 1,
    stdout: "Record 1 was changed.\nThe audit log is NOT intact: 2 records in 1 chain.\n",
  });
  expect(audit(join(dataDir, "typo"), "verify")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("There is no Vitrine data in"),
  });
});

test("while the log cannot be written, no call runs and no outcome is told", async ({ start }) => {
  const vitrine = await start({ servers: { s: script("quirky") } });
  const { api, dataDir } = vitrine;
  const refuse = (outcome: string) =>
    alter(
      dataDir,
      `DROP TRIGGER IF EXISTS broken;
       CREATE TRIGGER broken BEFORE INSERT ON audit WHEN NEW.record LIKE '%"outcome":"${outcome}"%'
       BEGIN SELECT RAISE(FAIL, 'no room for ${outcome}'); END`,
    );

  refuse("running");
  await expect(api.run("s", "count")).rejects.toThrow(/503.*no room for running/);

  refuse("done");
  const call = await launch(api, "s", "count");
  await expect.poll(() => vitrine.stderr).toContain("no room for done");
  await until(api, call, { state: "running" });
  await expect(api.get(`/api/calls/${call.id}/result`)).rejects.toThrow(/404/);

  alter(dataDir, "DROP TRIGGER broken");
  await until(api, call, { state: "done" });
  expect(await api.get(`/api/calls/${call.id}/result`)).toMatchObject({ content: [{ text: "1" }] });
  expect(audit(dataDir, "verify")).toMatchObject({ status: 0 });
});

test("the audit page reaches every call once", async ({ start }) => {
  const { api } = await start({ servers: { s: script("quirky") } });
  const calls = await Promise.all(Array.from({ length: 130 }, () => api.run("s", "mirror")));
  const first = await api.get("/api/audit");
  const second = await api.get(`/api/audit?before=${first.next}`);
  expect(second.next).toBeNull();
  expect([...first.entries, ...second.entries].map(({ call }) => call).sort()).toEqual(
    calls.map(({ id }) => id).sort(),
  );
});

test("two processes share a data folder, each with its own chain", async ({ start }) => {
  const toolSettings = { count: { effect: "destructive" } };
  // With no `cwd`, a server runs beside its config file, and each process here has its own.
  const elsewhere = { ...script("quirky"), toolSettings };
  const servers = { s: { ...elsewhere, cwd: root }, elsewhere };
  const one = await start({ servers });
  const two = await start({ servers, dataDir: one.dataDir });

  await test.step("of two approvals at once, one counts", async () => {
    const asked = await one.api.run("s", "count");
    const answers = await Promise.all(
      [one, two].map(({ api }) => api.request("POST", `/api/calls/${asked.id}/approve`)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    await until(two.api, asked, { state: "done" });
  });

  await test.step("one watches and cancels what the other runs", async () => {
    const call = await launch(one.api, "s", "hang");
    const path = `/api/events?conversation=${call.conversationId}&after=${call.revision}`;
    const stream = (await two.api.request("GET", path)).body.pipeThrough(new TextDecoderStream());
    await two.api.post(`/api/calls/${call.id}/cancel`);
    let heard = "";
    for await (const text of stream) {
      heard += text;
      if (heard.includes('"state":"unknown"')) break;
    }
    expect(heard).toContain("The call was cancelled.");
  });

  await test.step("both write at once", async () => {
    const runs = Array.from({ length: 40 }, (_, i) => (i % 2 ? one : two).api.run("s", "mirror"));
    for (const call of await Promise.all(runs)) expect(call.state).toBe("done");
    const verdict = JSON.parse(audit(one.dataDir, "verify", "--json").stdout);
    expect(verdict).toMatchObject({ intact: true, records: 3 + 2 + 80, chains: [{}, {}] });
  });

  await test.step("an approval does not pass to another server of the same name", async () => {
    const { id } = await one.api.run("elsewhere", "count");
    await expect(two.api.post(`/api/calls/${id}/approve`)).rejects.toThrow(/403.*another server/);
  });
});
