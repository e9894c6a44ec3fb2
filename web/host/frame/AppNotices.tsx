import type { Mount } from "./mount.ts";

/** What the host has to say about a running app. */
export function AppNotices(_: { mount: Mount | undefined; onReload: () => void }) {
  return null;
}
