// The lists that every page shares. The event stream says when to fetch them again.
import { computed, signal } from "@preact/signals";
import { humanize } from "../../kit/labels.ts";
import { api } from "../api/client.ts";
import { type SavedView, savedViewApi } from "../api/saved-views.ts";
import type { Conversation, ServerHealth, ToolEntry } from "../api/types.ts";

/** Undefined until it has been fetched. */
export const catalog = signal<{ servers: ServerHealth[]; tools: ToolEntry[] }>();
const storedConversations = signal<Conversation[]>([]);
export const savedViews = signal<SavedView[]>([]);

const bareNames = computed(
  () => new Set(catalog.value?.tools.filter(({ title }) => !title).map(({ name }) => name)),
);

/** Where a tool has no title, its conversation is stored under the tool's bare name. */
export const withReadableTitles = (list: Conversation[]) =>
  list.map((item) =>
    bareNames.value.has(item.title) ? { ...item, title: humanize(item.title) } : item,
  );

export const conversations = computed(() => withReadableTitles(storedConversations.value));

export const findTool = (server: string, name: string) =>
  catalog.value?.tools.find((tool) => tool.server === server && tool.name === name);

export const findServer = (name: string) =>
  catalog.value?.servers.find((server) => server.name === name);

export const isBroken = ({ state }: ServerHealth) => state === "failed" || state === "disabled";

export async function refreshCatalog() {
  // In this order, a server that is listed as ready has its tools listed too.
  const { servers } = await api.servers();
  const { tools } = await api.tools();
  catalog.value = { servers, tools };
}

export async function refreshConversations() {
  storedConversations.value = (await api.conversations()).conversations;
}

export async function refreshSavedViews() {
  savedViews.value = (await savedViewApi.list()).views;
}
