// Finds the data in a tool's result, and tells it from the content around it.
import { fromPlain, isNumber, isObject, isScalar, type Json, tryParseJson } from "../json.ts";
import { type Descriptor, descriptorOf } from "./descriptor.ts";
import { type ToolResult, textOf } from "./tool-result.ts";

export { type ToolResult, textOf };

export interface Reading {
  /** Undefined when the result is only text, images and the like. */
  data?: Json;
  /** The content blocks that do not repeat `data`. */
  blocks: unknown[];
  descriptor?: Descriptor;
  /** Whether `data` has large numbers that came through the host as doubles alone. */
  rounded?: boolean;
  isError?: boolean;
}

/** `known` is the tool's descriptor, for a result that brings none. */
export function readResult(result: ToolResult, known?: Descriptor): Reading {
  const { content, structuredContent, _meta, isError } = result;
  const descriptor = descriptorOf(_meta) ?? (known && { ...known, exact: undefined });
  if (isError) return { blocks: content, descriptor, isError };
  if (structuredContent === undefined || structuredContent === null) {
    return { ...readText(content), descriptor };
  }

  const exact = descriptor?.exact === undefined ? undefined : tryParseJson(descriptor.exact);
  const structured = exact ?? fromPlain(structuredContent);
  const asContent = contentIn(structured, content);
  if (asContent) return { blocks: asContent, descriptor };

  const { data, blocks } = withoutEchoes(structured, content);
  const rounded = !descriptor && data === structured && mayBeRounded(structuredContent);
  return { data: exact ?? data, blocks, descriptor, rounded };
}

/** Whether a plain value holds an integer beyond those that a double keeps apart. */
export function mayBeRounded(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(mayBeRounded);
}

function jsonIn(block: unknown): Json | undefined {
  const text = textOf(block);
  return text !== undefined && /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
}

/** Some servers send a list as one text block for each row. */
function readText(content: unknown[]): Reading {
  const parsed = content.map(jsonIn);
  const found = parsed.filter((json) => json !== undefined);
  const blocks = content.filter((_, index) => parsed[index] === undefined);
  return { data: found.length > 1 ? found : found[0], blocks };
}

/** The blocks to show when the structured content only wraps text, or the blocks themselves. */
function contentIn(structured: Json, content: unknown[]): unknown[] | undefined {
  const wrapper = isObject(structured) && structured.size === 1 ? [...structured][0] : undefined;
  const [name, value] = wrapper ?? ["text", structured];
  if (typeof value !== "string") {
    return content.length > 0 && sameData(value, fromPlain(content)) ? content : undefined;
  }
  if (content.some((block) => textOf(block) === value)) return content;
  if (!/^(content|text|result|message|output)$/.test(name)) return undefined;
  return [{ type: "text", text: value }, ...withoutEchoes(structured, content).blocks];
}

/**
 * Drops the text blocks that repeat the data or one of its properties. JSON text replaces what it
 * repeats, since it has kept its digits.
 */
function withoutEchoes(structured: Json, content: unknown[]): { data: Json; blocks: unknown[] } {
  let data = structured;
  const blocks: unknown[] = [];
  for (const block of content) {
    const echo = jsonIn(block) ?? textOf(block);
    const merged = echo === undefined ? undefined : withEcho(data, echo);
    if (merged === undefined) blocks.push(block);
    else data = merged;
  }
  return { data, blocks };
}

function withEcho(data: Json, echo: Json): Json | undefined {
  if (sameData(data, echo)) return echo;
  if (!isObject(data)) return undefined;
  const key = [...data].find(([, value]) => sameData(value, echo))?.[0];
  return key === undefined ? undefined : new Map(data).set(key, echo);
}

/** Equal apart from key order and what a double would round away. */
function sameData(a: Json, b: Json | undefined): boolean {
  if (isNumber(a)) return isNumber(b) && Number(a.value) === Number(b.value);
  if (isScalar(a)) return a === b;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameData(item, b[i]));
  }
  return (
    isObject(b) && a.size === b.size && [...a].every(([key, item]) => sameData(item, b.get(key)))
  );
}
