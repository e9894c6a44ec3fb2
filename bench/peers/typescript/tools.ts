import type { CallToolRequestParams, CallToolResult, Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import { tableOf } from "../work.ts";

const Echo = z.object({ text: z.string() });
const Size = z.object({ rows: z.int().min(0) });
const Row = z.object({
  code: z.string(),
  name: z.string(),
  plant: z.string(),
  on_hand: z.int(),
  price: z.number(),
});

const schemaOf = (type: z.ZodObject) => z.toJSONSchema(type) as Tool["inputSchema"];
const annotations = { readOnlyHint: true };
const outputSchema = schemaOf(z.object({ rows: z.array(Row) }));

export const tools: Tool[] = [
  { name: "echo", annotations, inputSchema: schemaOf(Echo) },
  { name: "table", annotations, inputSchema: schemaOf(Size), outputSchema },
];

export function call({ name, arguments: input }: CallToolRequestParams): CallToolResult {
  if (name === "echo") return { content: [{ type: "text", text: Echo.parse(input).text }] };
  const table = tableOf(Size.parse(input).rows);
  return { content: [{ type: "text", text: JSON.stringify(table) }], structuredContent: table };
}
