import { join } from "node:path";
import type { Conversation } from "../../web/host/api/types.ts";
import { root, type Vitrine } from "./vitrine.ts";

/** The `mcpServers` entry of boards/server.mjs. */
export const boards = {
  command: process.execPath,
  args: [join(root, "tests/support/boards/server.mjs")],
};

/** Makes a conversation with a card for each set of arguments. Gives the address of its page. */
export async function conversationOf(
  { api }: Vitrine,
  cards: object[],
  { server = "boards", tool = "board" } = {},
) {
  const { id } = await api.post<Conversation>("/api/conversations");
  for (const args of cards) {
    const argumentsJson = JSON.stringify(args);
    await api.post(`/api/conversations/${id}/calls`, { server, tool, argumentsJson });
  }
  return `/c/${id}`;
}
