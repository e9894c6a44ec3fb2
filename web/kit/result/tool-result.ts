/** An object as `postMessage` or `JSON.parse` gives it. */
export type Plain = Record<string, unknown>;

export const isPlainObject = (value: unknown): value is Plain =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export interface ToolResult {
  content: unknown[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: Plain;
  /** The tool gave a result that did not reach the screen. The content says why. */
  isWithheld?: boolean;
}

/** Accepts anything, so that a malformed part does not cost the rest. */
export function toolResultOf(value: unknown): ToolResult {
  const { content, structuredContent, isError, _meta } = isPlainObject(value)
    ? value
    : ({} as Plain);
  return {
    content: Array.isArray(content) ? content : [],
    structuredContent,
    isError: isError === true,
    _meta: isPlainObject(_meta) ? _meta : undefined,
  };
}

export const textBlock = (text: string) => ({ type: "text", text });

/** Undefined for a block of another type. */
export function textOf(block: unknown): string | undefined {
  const isText = isPlainObject(block) && block.type === "text";
  return isText && typeof block.text === "string" ? block.text : undefined;
}

/** All the text of a result, such as an error's message. */
export const messageOf = ({ content }: { content: unknown[] }) =>
  content.flatMap((block) => textOf(block) ?? []).join("\n");
