import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

export interface MadeRecord {
  time: number;
  call: string;
  user: string;
  server: string;
  tool: string;
  templateHash: string | null;
  decision: string;
  [field: string]: unknown;
}

/** Adds a chain to a data folder's audit log, by the rule in docs/audit.md. */
export function addChain(dataDir: string, records: Iterable<MadeRecord>) {
  const database = new DatabaseSync(join(dataDir, "vitrine.db"));
  database.exec("PRAGMA busy_timeout = 10000; PRAGMA cache_size = -200000; BEGIN IMMEDIATE");
  const insert = database.prepare(
    `INSERT INTO audit (chain, time, call_id, user_id, server, tool, app, decision, hash, record)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const chain = randomBytes(16).toString("hex");
  let [length, head] = [0, chain];
  for (const made of records) {
    const { time, call, user, server, tool, templateHash, decision } = made;
    const text = JSON.stringify({ chain, sequence: ++length, ...made, time: new Date(time) });
    head = createHash("sha256").update(`${head}\n${text}`).digest("hex");
    insert.run(chain, time, call, user, server, tool, templateHash ?? "", decision, head, text);
  }
  database
    .prepare("INSERT INTO audit_chains VALUES (?, ?, ?, 0, ?)")
    .run(chain, length, head, chain);
  database.exec("COMMIT");
  database.close();
}
