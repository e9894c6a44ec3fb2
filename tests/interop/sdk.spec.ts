import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "@playwright/test";
import { binary, root } from "../support/vitrine.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const hello = read("examples/hello/main.cpp");

test("the docs quote the hello sample as it is", () => {
  expect(read("docs/sdk.md")).toContain(`\`\`\`cpp\n${hello}\`\`\``);
});

test("the hello sample greets the official client", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: join(dirname(binary), "hello-server") }),
  );
  const greet = (name) => client.callTool({ name: "greet", arguments: { name } });
  expect((await greet("울산")).structuredContent).toEqual({ text: "Hello, 울산" });
  expect(await greet("")).toMatchObject({ isError: true, content: [{ text: "Give a name." }] });
  await client.close();
});

for (const compiler of ["clang++-19", "g++-12"]) {
  test.describe(compiler, () => {
    test.skip(!!spawnSync(compiler, ["--version"]).error, `${compiler} is not installed.`);

    const compile = (input, ...flags) =>
      spawnSync(compiler, ["-std=c++20", "-I", join(root, "include"), "-x", "c++", "-", ...flags], {
        input,
        encoding: "utf8",
      });

    test("compiles hello with no warning, and with no library's headers", () => {
      const warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"];
      expect(compile(hello, "-fsyntax-only", ...warnings)).toMatchObject({ status: 0, stderr: "" });
      const headers = compile(hello, "-M").stdout;
      expect(headers).toContain("vitrine/server.hpp");
      expect(headers).not.toMatch(/\/(boost|fmt)\/|\/coroutine\s/);
    });

    for (const [mistake, from, to, advice] of [
      [
        "an unsupported field",
        "std::string text;",
        "std::variant<std::string> text;",
        "cannot convert this type",
      ],
      [
        "a struct with no field list",
        "describe(vitrine::Fields<Greeting>",
        "other(vitrine::Fields<Greeting>",
        "A handler takes a struct",
      ],
    ]) {
      test(`reports ${mistake} as one error`, () => {
        const { stderr } = compile(hello.replace(from, to), "-fsyntax-only");
        expect(stderr.match(/ error: .*/g)).toEqual([expect.stringContaining(advice)]);
      });
    }
  });
}
