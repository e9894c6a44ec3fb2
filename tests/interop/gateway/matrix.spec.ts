// A client of each era on each transport, against an official server of each era on each transport.
import { expect } from "@playwright/test";
import { script } from "../harness.ts";
import { asking, endpointOf, eras, test } from "./harness.ts";

const form = {
  message: "How many?",
  requestedSchema: { type: "object", properties: { n: { type: "integer" } } },
};

async function exercise(client, round, { clientEra, serverEra }) {
  const json = async (name, args) => JSON.parse(await client.text(name, args));
  expect(await client.names()).toEqual(expect.arrayContaining(["echo", "grow", "touch"]));
  expect(await json("echo", { region: "울산" })).toEqual({ region: "울산" });
  expect(await json("ask", { params: form })).toEqual({ action: "accept", content: { n: 2 } });
  if (serverEra === "modern") {
    const { structuredContent } = await client.run("list");
    expect(structuredContent).toEqual(clientEra === "modern" ? [1, 2] : { result: [1, 2] });
  }

  const before = await json("cancellations");
  const stop = new AbortController();
  await expect(
    client.run("wait", {}, { signal: stop.signal, onprogress: () => stop.abort() }),
  ).rejects.toThrow();
  await expect.poll(() => json("cancellations")).toBe(before + 1);

  expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
    "note://1",
    "note://2",
  ]);
  expect((await client.listResourceTemplates()).resourceTemplates).toMatchObject([
    { uriTemplate: "note://{id}" },
  ]);
  expect((await client.readResource({ uri: "note://2" })).contents).toEqual([
    { uri: "note://2", text: "a note" },
  ]);
  await expect(client.readResource({ uri: "note://9" })).rejects.toThrow(/not found/i);
  const { messages } = await client.getPrompt({ name: "greet", arguments: { who: "you" } });
  expect(messages[0].content.text).toBe("Greet you");
  const { completion } = await client.complete({
    ref: { type: "ref/prompt", name: "greet" },
    argument: { name: "who", value: "a" },
  });
  expect(completion.values).toEqual(["all"]);

  await client.follow("note://1");
  await expect
    .poll(async () => {
      await client.run("touch");
      return client.heard.find(({ method }) => method.endsWith("updated"))?.params.uri;
    })
    .toBe("note://1");
  await client.run("grow", { region: `grown${round}` });
  await client.hears("tools/list_changed");
  expect(await client.text(`grown${round}`)).toBe('"new"');
  await client.close();
}

for (const serverEra of eras) {
  for (const over of ["stdio", "HTTP"]) {
    test(`every client reaches a ${serverEra} server over ${over}`, async ({
      connect,
      gateway,
      officialHttp,
      start,
      tap,
    }) => {
      const url = over === "HTTP" && (await officialHttp(serverEra)).url;
      const entry = async () =>
        url
          ? { url: await tap.http("client", url) }
          : tap.stdio("client", script("official", "stdio", serverEra));
      const http = endpointOf(await start({ servers: { s: await entry() } }), "s");
      let round = 0;
      for (const era of eras) {
        const options = {
          era,
          capabilities: asking,
          elicit: () => ({ action: "accept", content: { n: 2 } }),
        };
        const targets = [
          { ...http, url: await tap.http("server", http.url) },
          tap.stdio("server", await gateway({ s: await entry() })),
        ];
        for (const target of targets) {
          await test.step(`${era} over ${target.url ? "HTTP" : "stdio"}`, async () =>
            exercise(await connect(target, options), round++, { clientEra: era, serverEra }));
        }
      }
    });
  }
}
