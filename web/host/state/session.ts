import { signal } from "@preact/signals";
import { causeOf } from "../../kit/cause.ts";
import { accountApi } from "../api/account.ts";
import { keepSecret } from "../api/http.ts";

export const signInError = signal("");

/** Takes the token, or the whole link that carries it. */
export async function signIn(text: string) {
  const token = URL.canParse(text) ? new URL(text).searchParams.get("token") : null;
  try {
    keepSecret((await accountApi.signIn(token ?? text.trim())).secret);
    signInError.value = "";
  } catch (error) {
    signInError.value = causeOf(error);
  }
}

/** Moves a `token` parameter out of the address bar, and signs in with it. */
export async function signInFromAddress() {
  const url = new URL(location.href);
  const token = url.searchParams.get("token");
  if (token === null) return;
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
  await signIn(token);
}
