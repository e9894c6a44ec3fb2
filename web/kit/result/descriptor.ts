// What the host worked out from a tool's schemas. `src/screens/descriptor.cpp` writes this shape.
import * as z from "zod";
import type { Field } from "../field.ts";

const field: z.ZodType<Field> = z.lazy(() =>
  z.object({
    title: z.string().optional(),
    description: z.string().optional(),
    format: z.string().optional(),
    enum: z.array(z.string()).optional(),
    properties: z.record(z.string(), field).optional(),
    items: field.optional(),
  }),
);

const screenKind = z.enum(["query", "record"]);
const paging = z.object({ tool: z.string(), argument: z.string(), next: z.string() });

const descriptor = z.object({
  screen: screenKind.optional(),
  /** The properties that hold rows. */
  lists: z.array(z.string()).optional(),
  output: field.optional(),
  paging: paging.optional(),
  /** `structuredContent` as JSON text, when a double would round one of its numbers. */
  exact: z.string().optional(),
});

export type ScreenKind = z.infer<typeof screenKind>;
export type Paging = z.infer<typeof paging>;
export type Descriptor = z.infer<typeof descriptor>;

/** Undefined when the host sent none, or one that this screen cannot read. */
export function descriptorOf(meta: Record<string, unknown> | undefined): Descriptor | undefined {
  return descriptor.safeParse(meta?.["vitrine/screen"]).data;
}
