import type { Message } from "../api/chat-types.ts";

/** The text of a message of the user or the model, which has no other content. */
export function textOf({ contentJson }: Message): string {
  const blocks: { text?: string }[] = JSON.parse(contentJson);
  return blocks.map(({ text }) => text ?? "").join("");
}
