// Finds the data in a tool's result, and tells it from the content around it.
import { fromPlain, isObject, type Json, tryParseJson } from "../json.ts";
import { readContent, readWrapped } from "./content.ts";
import { type Descriptor, descriptorOf } from "./descriptor.ts";
import { withoutEchoes } from "./echoes.ts";
import type { Format } from "./notations/found.ts";
import { type ToolResult, textOf } from "./tool-result.ts";

export { type ToolResult, textOf };

export interface Reading {
  /** Undefined when the result is only text, images and the like. It keeps the tool's own shape. */
  data?: Json;
  /** The content that does not repeat `data`. */
  blocks: unknown[];
  descriptor?: Descriptor;
  isError?: boolean;
  /** The text that `data` was found in, what it was read as, and whether more stood around it. */
  source?: { text: string; format: Format; hasProse: boolean };
  /** What the text started as before it broke off or went wrong. It is then all in `blocks`. */
  unreadable?: Format;
  /** Whether `data` has large numbers that came through the host as doubles alone. */
  rounded?: boolean;
  /** Whether the text has replacement characters, where it was not valid UTF-8. */
  garbled?: boolean;
}

/** `known` is the tool's descriptor, for a result that brings none. */
export function readResult(result: ToolResult, known?: Descriptor): Reading {
  const garbled = result.content.some((block) => textOf(block)?.includes("\ufffd"));
  return { ...readParts(result, known), garbled };
}

function readParts(result: ToolResult, known?: Descriptor): Reading {
  const { content, structuredContent, _meta, isError } = result;
  const own = descriptorOf(_meta);
  const descriptor = own ?? known;
  if (isError) return { blocks: content, descriptor, isError };

  const exact = own?.exact === undefined ? undefined : tryParseJson(own.exact);
  const structured = exact ?? fromPlain(structuredContent);
  const isEmpty = isObject(structured) && structured.size === 0 && content.length > 0;
  if (structured === null || isEmpty) return { ...readContent(content), descriptor };

  const wrapped = descriptor?.decision ? undefined : readWrapped(structured, content);
  if (wrapped) {
    // The schema described the wrapper, which says nothing of the lists inside.
    const lists = descriptor?.lists?.length ? descriptor.lists : undefined;
    return { ...wrapped, descriptor: descriptor && { ...descriptor, lists } };
  }

  const { data, blocks } = withoutEchoes(structured, content);
  const rounded = !own && data === structured && mayBeRounded(structuredContent);
  return { data: exact ?? data, blocks, descriptor, rounded };
}

/** Whether a plain value holds an integer beyond those that a double keeps apart. */
function mayBeRounded(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(mayBeRounded);
}
