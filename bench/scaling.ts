// What ten times the input costs in processor time and in memory. It exits with 1 if either is more
// than twelve times as much. Usage: node --experimental-transform-types bench/scaling.ts
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { Vitrine } from "../tests/support/vitrine.ts";
import { memoryMB, processorMs } from "./process.ts";

const rounds = 5;
const rowsOf = (count: number) =>
  Array.from({ length: count }, (_, i) => ({
    code: `${i}`.padStart(8, "0"),
    name: "Hex bolt M8 × 40, zinc plated",
    plant: "울산",
    on_hand: i,
    price: 19.99,
  }));
const fieldsOf = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`field_${i}`, { type: "string", maxLength: 40 }]),
  );
const read = (name: string, properties: object = {}) => ({
  name,
  annotations: { readOnlyHint: true },
  inputSchema: { type: "object", properties },
});

/** What the server offers, and what the client does, for one size. */
interface Work {
  tools?: object[];
  result?: object;
  html?: string;
  run(vitrine: Vitrine): Promise<unknown>;
}

async function mcp(vitrine: Vitrine, method: string, params: object) {
  const response = await fetch(`${vitrine.origin}/mcp`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${vitrine.token}`,
      "Content-Type": "application/json",
      Accept: "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
  const { result } = (await response.json()) as { result?: { isError?: boolean } };
  if (!result || result.isError) throw new Error(`${method}: ${JSON.stringify(result)}`);
}

/** Has the server's tools read again. */
async function relist(vitrine: Vitrine) {
  const listings = async () => (await vitrine.api.servers())[0]?.listChanges.tools;
  const before = await listings();
  writeFileSync(vitrine.configFile, readFileSync(vitrine.configFile));
  do await new Promise((resolve) => setTimeout(resolve, 700));
  while ((await listings()) === before);
}

const cases: [name: string, small: number, make: (size: number) => Work][] = [
  [
    "Rows of a result, through /mcp (5 to 50 MB)",
    48_000,
    (size) => ({
      result: { content: [], structuredContent: { rows: rowsOf(size) } },
      run: (vitrine) => mcp(vitrine, "tools/call", { name: "t" }),
    }),
  ],
  [
    "The same, stored and read as a card",
    48_000,
    (size) => ({
      result: { content: [], structuredContent: { rows: rowsOf(size) } },
      run: async ({ api }) => api.text("GET", `/api/calls/${(await api.run("s", "t")).id}/result`),
    }),
  ],
  [
    "Rows of arguments, validated and audited (1.5 to 15 MB)",
    14_000,
    (size) => ({
      tools: [
        read("t", {
          rows: {
            type: "array",
            items: {
              type: "object",
              required: ["code"],
              properties: { code: { type: "string", pattern: "^\\d+$" } },
            },
          },
        }),
      ],
      run: (vitrine) =>
        mcp(vitrine, "tools/call", { name: "t", arguments: { rows: rowsOf(size) } }),
    }),
  ],
  [
    "Bytes of a template, read and pinned",
    1_500_000,
    (size) => ({
      html: "<p>".padEnd(size, "x"),
      run: (vitrine) => mcp(vitrine, "resources/read", { uri: "ui://app" }),
    }),
  ],
  [
    "Fields of one schema, compiled",
    5000,
    (size) => ({ tools: [read("t", fieldsOf(size))], run: relist }),
  ],
  [
    "Tools of one server, listed and pinned",
    500,
    (size) => ({
      tools: Array.from({ length: size }, (_, i) => read(`tool_${i}`, fieldsOf(5))),
      run: relist,
    }),
  ],
];

async function serve({ tools = [read("t")], result = { content: [] }, html }: Work) {
  const results: Record<string, object> = {
    "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } },
    "tools/list": { tools },
    "tools/call": result,
    "resources/read": {
      contents: [{ uri: "ui://app", mimeType: "text/html;profile=mcp-app", text: html }],
    },
  };
  const server = createServer(async (request, response) => {
    const { id, method } = (await json(request)) as { id: number; method: string };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The median time of a round, and the peak memory of the whole process. */
async function measure(work: Work) {
  const server = await serve(work);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  const vitrine = await Vitrine.start({ servers: { s: { url } } });
  try {
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const before = processorMs(vitrine.pid);
      await work.run(vitrine);
      times.push(processorMs(vitrine.pid) - before);
    }
    return [times.sort((a, b) => a - b)[rounds >> 1] ?? 0, memoryMB(vitrine.pid, "VmHWM")] as const;
  } finally {
    await vitrine.stop();
    server.close().closeAllConnections();
  }
}

console.log("| Input | Sizes | CPU ms | Growth | Peak MB | Growth |\n|-|-|-|-|-|-|");
for (const [name, size, make] of cases) {
  const [small, large] = [await measure(make(size)), await measure(make(10 * size))];
  const cells = ([0, 1] as const).map((i) => {
    if (large[i] > 12 * small[i]) process.exitCode = 1;
    return `${small[i].toFixed(0)}, ${large[i].toFixed(0)} | ${(large[i] / small[i]).toFixed(1)}×`;
  });
  console.log(
    `| ${name} | ${size.toLocaleString("en")}, ${(10 * size).toLocaleString("en")} | ${cells.join(" | ")} |`,
  );
}
