// The user of this tab. Nothing that the tab holds for one user may reach the next.
import { effect, signal } from "@preact/signals";
import { accountApi, type Me } from "../api/account.ts";
import { keepSecret, signedIn } from "../api/http.ts";

const userKey = "vitrine.user";
const endedKey = "vitrine.ended";

/** Undefined until it has been fetched. */
export const me = signal<Me>();

/** Whether this page was loaded because a sign-in was revoked or ran out. */
export const wasEnded = sessionStorage.getItem(endedKey) !== null;
sessionStorage.removeItem(endedKey);

let isSigningOut = false;

/** Forgets drafts, frames and all else that the tab holds. */
function startAfresh(ended: boolean) {
  sessionStorage.clear();
  if (ended) sessionStorage.setItem(endedKey, "");
  location.reload();
}

export async function refreshMe() {
  const now = await accountApi.me();
  if ((sessionStorage.getItem(userKey) ?? now.id) !== now.id) return startAfresh(false);
  sessionStorage.setItem(userKey, now.id);
  // An equal answer redraws nothing.
  if (JSON.stringify(now) !== JSON.stringify(me.peek())) me.value = now;
}

export function followSignIn() {
  // Another tab may sign in as someone else. If this fails, the event stream asks again.
  addEventListener("storage", () => signedIn.peek() && refreshMe().catch(() => {}));
  effect(() => {
    if (!signedIn.value && me.peek()) startAfresh(!isSigningOut);
  });
}

export async function signOut() {
  isSigningOut = true;
  try {
    await accountApi.signOut();
    keepSecret(null);
  } finally {
    isSigningOut = false;
  }
}
