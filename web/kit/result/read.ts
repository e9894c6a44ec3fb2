// Finds the data in a tool's result, and tells it from the content around it.
import { fromPlain, isObject, isScalar, type Json, toPlain, tryParseJson } from "../json.ts";
import { type Descriptor, descriptorOf } from "./descriptor.ts";
import { sameData, withoutEchoes } from "./echoes.ts";
import { filesIn } from "./text/files.ts";
import { findData } from "./text/find.ts";
import type { Format } from "./text/found.ts";
import { readLiteral } from "./text/literal.ts";
import { isPlainObject, type ToolResult, textBlock, textOf } from "./tool-result.ts";

export { type ToolResult, textOf };

export interface Reading {
  /** Undefined when the result is only text, images and the like. It keeps the tool's own shape. */
  data?: Json;
  /** The content that does not repeat `data`. */
  blocks: unknown[];
  descriptor?: Descriptor;
  isError?: boolean;
  /** The text that `data` was found in, and what it was read as. */
  source?: { format: Format; text: string };
  /** What the text started as before it broke off or went wrong. It is then all in `blocks`. */
  unreadable?: Format;
  /** Whether `data` has large numbers that came through the host as doubles alone. */
  rounded?: boolean;
}

/** How many times over data may be wrapped in a string. */
const maxWraps = 3;
const wrapperName = /^(content|text|result|message|output|response|data|body)$/;

/** `known` is the tool's descriptor, for a result that brings none. */
export function readResult(result: ToolResult, known?: Descriptor): Reading {
  const { content, structuredContent, _meta, isError } = result;
  const own = descriptorOf(_meta);
  const descriptor = own ?? known;
  if (isError) return { blocks: content, descriptor, isError };

  const exact = own?.exact === undefined ? undefined : tryParseJson(own.exact);
  const structured = exact ?? fromPlain(structuredContent);
  const isEmpty = isObject(structured) && structured.size === 0 && content.length > 0;
  if (structured === null || isEmpty) return { ...readContent(content, 0), descriptor };

  const wrapped = descriptor?.decision ? undefined : readWrapped(structured, content, 0);
  if (wrapped) return { ...wrapped, descriptor };

  const { data, blocks } = withoutEchoes(structured, content);
  const rounded = !own && data === structured && mayBeRounded(structuredContent);
  return { data: exact ?? data, blocks, descriptor, rounded };
}

/** Whether a plain value holds an integer beyond those that a double keeps apart. */
function mayBeRounded(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(mayBeRounded);
}

/** Reads a value that only wraps text or content blocks. Undefined for any other. */
function readWrapped(value: Json, content: unknown[], wraps: number): Reading | undefined {
  if (wraps > maxWraps) return undefined;
  const only = isObject(value) && value.size === 1 ? [...value][0] : undefined;
  const [name, inner] = only ?? ["text", value];
  if (typeof inner !== "string") {
    if (!Array.isArray(inner) || inner.length === 0 || !inner.every(isContentBlock))
      return undefined;
    if (sameData(inner, fromPlain(content))) return readContent(content, wraps + 1);
    const blocks = withoutEchoes(value, content).blocks;
    return readContent([...(toPlain(inner) as unknown[]), ...blocks], wraps + 1);
  }
  // A host may have added prose to the block that repeats the string.
  const isEchoed = inner !== "" && content.some((block) => textOf(block)?.includes(inner));
  const isText = wrapperName.test(name) || content.some((block) => textOf(block) === inner);
  const asJson = withoutEchoes(value, content).blocks;
  const repeats = isEchoed && asJson.some((block) => textOf(block)?.includes(inner));
  const reading = readContent(repeats ? asJson : [textBlock(inner), ...asJson], wraps + 1);
  const holdsData = reading.data !== undefined && (isText || /^\s*[[{]|\n/.test(inner));
  return holdsData || isText ? reading : undefined;
}

function isContentBlock(value: Json): boolean {
  if (!isObject(value)) return false;
  const type = value.get("type");
  if (type === "text") {
    const isStandard = (key: string) => /^(type|text|annotations|_?meta)$/.test(key);
    return typeof value.get("text") === "string" && [...value.keys()].every(isStandard);
  }
  return type === "resource" ? value.has("resource") : value.has("data") && value.has("mimeType");
}

function readContent(content: unknown[], wraps: number): Reading {
  const texts = content.map(dataTextOf);
  const pieces = texts.filter((text) => text !== undefined);
  const others = content.filter((_, index) => texts[index] === undefined);
  const text = pieces.join("\n\n");
  const files = pieces.length === 1 ? filesIn(text) : undefined;
  if (files) return { blocks: [...files, ...others] };

  let found = findData(pieces.map(unquoted).join("\n\n"));
  // A long text may have been cut into blocks at any character.
  if (found && "broken" in found && pieces.length > 1) found = findData(pieces.join("")) ?? found;
  if (!found) {
    const blocks = content.map((block) => {
      const text = textOf(block);
      return text === undefined || text === unquoted(text) ? block : textBlock(unquoted(text));
    });
    return { blocks };
  }
  if ("broken" in found) return { blocks: content, unreadable: found.broken };

  const blocks = found.prose ? [textBlock(found.prose), ...others] : others;
  const inner = isScalar(found.data) ? undefined : readWrapped(found.data, [], wraps + 1);
  if (inner?.data === undefined) {
    if (inner && found.format === "json") return { ...inner, blocks: [...inner.blocks, ...blocks] };
    return { data: found.data, blocks, source: { format: found.format, text } };
  }
  const source = { format: inner.source?.format ?? found.format, text };
  return { data: inner.data, blocks: [...inner.blocks, ...blocks], source };
}

/** Opens each line that is a JSON string with JSON or further lines in it. */
function unquoted(text: string): string {
  let opened = text;
  for (let wraps = 0; wraps < maxWraps; wraps++) {
    const start = opened.search(/(?<=^|\n|: )"(?=[[{]\\?["[{n ]|"\\|[^"\n]{0,2000}\\[n"])/);
    if (start < 0 || /[[{]|,"/.test(opened.slice(0, start))) break;
    const { value, end } = readLiteral(opened, start);
    if (typeof value !== "string" || !/^ *(\n|$)/.test(opened.slice(end, end + 80))) break;
    if (start > 0 && !/^"?\\*"?[[{]/.test(value)) break;
    opened = opened.slice(0, start) + value + opened.slice(end);
  }
  return opened;
}

const dataType =
  /^(text\/(plain|csv|tab-separated-values|markdown)|application\/[\w.+-]*(json|jsonl))\b/;

/** The text of a block that may hold data: plain text, or an embedded resource of a data type. */
function dataTextOf(block: unknown): string | undefined {
  if (!isPlainObject(block) || !isPlainObject(block.resource)) return textOf(block);
  const { text, blob, mimeType = "text/plain" } = block.resource;
  if (!dataType.test(String(mimeType))) return undefined;
  if (typeof text === "string") return text;
  if (typeof blob !== "string" || !block.resource.mimeType) return undefined;
  try {
    const bytes = Uint8Array.from(atob(blob), (char) => char.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined; // It is shown as binary data.
  }
}
