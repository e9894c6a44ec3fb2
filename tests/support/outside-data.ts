import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./vitrine.ts";

const folder = resolve(root, process.env.VITRINE_TEST_DATA ?? "../shared/data");

/** A JSON file of other people's test data, which the project does not hold. Undefined if absent. */
export function outsideData(path: string) {
  const file = join(folder, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

export const lacking = (path: string) => `Set VITRINE_TEST_DATA to a folder that has ${path}.`;
