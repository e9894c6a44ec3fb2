// Measures the audit page's query on a generated log of a million records, with each kind of filter.
// Usage, with Node 22 and 2 GB free: node --experimental-transform-types bench/audit.ts
import { createHash } from "node:crypto";
import { addChain, type MadeRecord } from "../tests/support/audit-chain.ts";
import { Vitrine } from "../tests/support/vitrine.ts";
import type { AuditPage } from "../web/host/api/audit.ts";

const calls = 500_000;
const rounds = 5;
const start = Date.UTC(2025, 0, 1);
const hash = (seed: string) => createHash("sha256").update(seed).digest("hex");

/** Two records for each call, by 500 users with 200 tools, and a third of the calls by 20 apps. */
function* records(): Generator<MadeRecord> {
  for (let index = 0; index < calls; index++) {
    const id = hash(`${index}`);
    const draw = (at: number, count: number) => Number.parseInt(id.slice(at, at + 6), 16) % count;
    const [tool, byApp] = [draw(0, 200), draw(6, 3) === 0];
    for (const outcome of ["running", "done"]) {
      yield {
        time: start + index * 60_000,
        call: id.slice(0, 32),
        user: `user${draw(12, 500)}@example.com`,
        conversation: id.slice(32),
        origin: byApp ? "app" : "model",
        templateHash: byApp ? hash(`app ${tool % 20}`) : null,
        server: `server${tool % 10}`,
        tool: `list_things_${tool}`,
        arguments: { plant: "1000", text: id.repeat(4) },
        decision: tool % 5 ? "read" : "approved",
        reason: "The tool only reads.",
        outcome,
      };
    }
  }
}

const filters = {
  None: "",
  "A user": "user=user7@example.com",
  "A tool": "server=server3&tool=list_things_13",
  "An app": `app=${hash("app 4")}`,
  "A decision": "decision=approved",
  "The oldest day": "since=2025-01-01&until=2025-01-02",
  "A user and a tool": "user=user7@example.com&tool=list_things_13",
  "Two common values that never meet": "server=server3&decision=approved",
};

const vitrine = await Vitrine.start();
try {
  await vitrine.restart(async () => addChain(vitrine.dataDir, records()));
  console.log("| Filter | Calls on the page | Median, ms |\n|-|-|-|");
  for (const [name, query] of Object.entries(filters)) {
    const times: number[] = [];
    let page: AuditPage | undefined;
    for (let round = 0; round < rounds; round++) {
      const before = performance.now();
      page = await vitrine.api.get<AuditPage>(`/api/audit?${query}`);
      times.push(performance.now() - before);
    }
    const median = times.sort((a, b) => a - b)[rounds >> 1] ?? 0;
    console.log(`| ${name} | ${page?.entries.length} | ${Math.round(median)} |`);
  }
} finally {
  await vitrine.stop();
}
