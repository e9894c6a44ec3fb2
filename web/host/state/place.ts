// The profile and the system that the page works in: those of the open conversation, else those
// that a link names, else the user's last choice.
import { computed, signal } from "@preact/signals";
import { api } from "../api/client.ts";
import { query } from "../api/http.ts";
import type { Place } from "../api/types.ts";
import { me } from "./me.ts";
import { navigate, openConversation, route } from "./navigation.ts";

const storageKey = (part: keyof Place) => `vitrine.${part}.${me.value?.id}`;
const picked = signal<Partial<Place>>({});

function chosen(part: keyof Place, offered: { name: string }[] = []): string {
  const wish = picked.value[part] ?? localStorage.getItem(storageKey(part));
  return (offered.find(({ name }) => name === wish) ?? offered[0])?.name ?? "";
}

export const place = computed((): Place => {
  const now = route.value;
  const link = now.page === "run" ? now : undefined;
  return (
    openConversation.value?.place.value ?? {
      profile: link?.profile || chosen("profile", me.value?.profiles),
      system: link?.system || chosen("system", me.value?.systems),
    }
  );
});

/** The place as text, which changes only when the place does. */
export const placeKey = computed(() => query(place.value));

/** Each is undefined where the user may not use it. */
export const profile = computed(() =>
  me.value?.profiles.find(({ name }) => name === place.value.profile),
);
export const system = computed(() =>
  me.value?.systems.find(({ name }) => name === place.value.system),
);

export const isShutOut = computed(() => !!me.value && !(profile.value && system.value));

export function pick(part: keyof Place, name: string) {
  localStorage.setItem(storageKey(part), name);
  picked.value = { ...picked.value, [part]: name };
  const address = new URL(location.href);
  if (!address.searchParams.has(part)) return;
  address.searchParams.set(part, name);
  navigate(address.pathname + address.search, "replaceState");
}

/** The function starts a conversation, and gives that one again while the place stays the same. */
export function conversationOnDemand(): () => Promise<string> {
  let made: { key: string; id: string } | undefined;
  return async () => {
    const key = placeKey.peek();
    if (made?.key !== key) made = { key, id: (await api.createConversation(place.peek())).id };
    return made.id;
  };
}
