// The changes that wait for an admin.
import { signal } from "@preact/signals";
import { adminApi, type Pins } from "../api/admin.ts";
import { me } from "./me.ts";

const freshMs = 30_000;
let fetchedAt = -Infinity;
let glance: ReturnType<typeof setTimeout> | undefined;

/** Undefined until they have been fetched, and for anyone but an admin. */
export const pins = signal<Pins>();

export async function refreshPins() {
  clearTimeout(glance);
  fetchedAt = performance.now();
  const fetched = await adminApi.pins();
  pins.value = fetched;
  return fetched;
}

/** For the count in the sidebar. The answer holds every diff, so it is not asked for often. */
export function glanceAtPins() {
  clearTimeout(glance);
  if (!me.peek()?.isAdmin) return;
  // The Pins page asks again, and says why if that fails too.
  glance = setTimeout(
    () => refreshPins().catch(() => {}),
    Math.max(0, fetchedAt + freshMs - performance.now()),
  );
}
