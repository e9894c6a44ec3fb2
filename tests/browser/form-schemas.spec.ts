// Whatever a schema allows can be entered through its form's controls, and is sent as entered.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import {
  argumentsFor,
  generatedSchemas,
  randomFrom,
  validatorOf,
} from "../support/forms/schemas.ts";
import { lacking, outsideData } from "../support/outside-data.ts";
import { root } from "../support/vitrine.ts";

test.use({ timezoneId: "UTC" });

test.beforeEach(async ({ page }) => {
  const { outputFiles } = buildSync({
    entryPoints: [join(root, "tests/support/forms/typist.tsx")],
    bundle: true,
    write: false,
    jsx: "automatic",
    jsxImportSource: "preact",
    loader: { ".css": "empty" },
  });
  await page.addScriptTag({ content: outputFiles[0].text });
});

/** Enters each case, and gives the paths of the JSON boxes that it met. */
async function enterAll(page, cases) {
  const outcomes = JSON.parse(
    await page.evaluate(
      (json) => JSON.stringify(JSON.parse(json).map(({ schema, args }) => fillIn(schema, args))),
      JSON.stringify(cases),
    ),
  );
  const faults = cases.flatMap(({ name, schema, args }, at) => {
    const { sent, problems } = outcomes[at];
    const isRight =
      sent && validatorOf(schema)(JSON.parse(sent)) && isDeepStrictEqual(JSON.parse(sent), args);
    return isRight
      ? []
      : [{ name, args: JSON.stringify(args), sent, problems, schema: JSON.stringify(schema) }];
  });
  expect(faults.slice(0, 5), `${faults.length} faults`).toEqual([]);
  const boxes = cases.flatMap(({ name }, at) =>
    outcomes[at].jsonBoxes.map((path) => `${name} ${path}`),
  );
  return [...new Set(boxes)];
}

test("each of GitHub's tools gets a form that sends valid arguments", async ({ page }) => {
  const tools = outsideData("github-tools.json")?.tools;
  test.skip(!tools, lacking("github-tools.json"));
  const pick = await randomFrom(1);
  const cases = tools.flatMap(({ name, inputSchema: schema }) =>
    [0, 2, 4].map((share) => ({ name, schema, args: argumentsFor(schema, pick, share) })),
  );
  expect(tools).toHaveLength(117);
  // These give no structure: an object with no properties, and any value at all.
  expect(await enterAll(page, cases)).toEqual([
    "actions_run_trigger inputs",
    "projects_write updated_field.value",
  ]);
});

test("so does each generated schema, with no JSON box", async ({ page }) => {
  const pick = await randomFrom(2);
  const cases = (await generatedSchemas(200, 2))
    .map((schema, name) => ({ name, schema, args: argumentsFor(schema, pick, 3) }))
    .filter(({ schema, args }) => validatorOf(schema)(args));
  expect(cases.length).toBeGreaterThan(180);
  expect(await enterAll(page, cases)).toEqual([]);
});
