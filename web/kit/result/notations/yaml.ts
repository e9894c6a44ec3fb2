// YAML with some nesting. Flat "key: value" lines are rarely meant as YAML: see pairs.ts.
import {
  boolCoreTag,
  constructFromEvents,
  defineScalarTag,
  type Event,
  FAILSAFE_SCHEMA,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  realMapTag,
} from "js-yaml";
import { isNumber as isNumeral } from "lossless-json";
import { isObject, type Json, JsonNumber, stringifyJson } from "../../json.ts";
import { isBlank, type LineReader } from "./found.ts";

/** Keeps every digit, and takes neither 007 nor the hash 1234e56 for a number. */
const numberTag = defineScalarTag("tag:yaml.org,2002:float", {
  implicit: true,
  resolve: (text) => (isNumeral(text) && !/e\d/i.test(text) ? new JsonNumber(text) : NOT_RESOLVED),
  identify: () => false,
});
const schema = FAILSAFE_SCHEMA.withTags(nullCoreTag, boolCoreTag, numberTag, realMapTag);

const opener = /^(- )?[\p{L}_][\p{L}\d_./-]{0,80}:( |$)/u;
const continues = (line = "") => /^( +\S|- )/.test(line) || opener.test(line);

export const readYaml: LineReader = (lines, at) => {
  // Only a block's first line tries, so no line is parsed twice.
  if (!opener.test(lines[at] ?? "") || continues(lines[at - 1])) return undefined;
  let end = at + 1;
  for (let next = end; next < lines.length; next++) {
    const line = lines[next] ?? "";
    if (isBlank(line)) continue;
    if (next === end ? !continues(line) : !line.startsWith(" ")) break;
    end = next + 1;
  }
  const block = lines.slice(at, end);
  if (!block.some((line) => /^ +(- )?\S{1,80}:( |$)/.test(line))) return undefined;
  const value = parsed(block.join("\n"));
  return value === undefined ? undefined : { value, format: "yaml", end };
};

function parsed(source: string): Json | undefined {
  // What YAML takes for a comment, an anchor or a tag may be plain text, as in "Fix #12".
  const dropsText = (event: Event) =>
    ("anchorStart" in event && event.anchorStart >= 0) ||
    ("tagStart" in event && event.tagStart >= 0) ||
    ("valueEnd" in event && /^['"]? +#/.test(source.slice(event.valueEnd, event.valueEnd + 80)));
  try {
    const events = parseEvents(source, {});
    if (source.includes(": #") || events.some(dropsText)) return undefined;
    return withTextKeys(constructFromEvents(events, { source, schema })[0] as Json);
  } catch {
    return undefined;
  }
}

function withTextKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withTextKeys);
  if (!isObject(value)) return value;
  const keyOf = (key: Json) => (typeof key === "string" ? key : stringifyJson(key));
  return new Map(Array.from(value, ([key, item]) => [keyOf(key), withTextKeys(item)]));
}
