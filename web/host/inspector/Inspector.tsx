import type { Call } from "../api/types.ts";
import type { Mount } from "../frame/mount.ts";

/** What an app's author needs to see. `mount` may have ended. */
export function Inspector(_: { mount: Mount | undefined; call: Call }) {
  return null;
}
