// The trip to a provider and back, to sign in to Vitrine or to connect a server.

import { signal } from "@preact/signals";
import { causeOf } from "../../kit/cause.ts";
import { accountApi, type Departure } from "../api/account.ts";
import { keepSecret, signedIn } from "../api/http.ts";
import type { Place } from "../api/types.ts";
import { signInError } from "../state/session.ts";
import { t } from "./text.ts";

const key = "vitrine.oauth";

interface Trip {
  binding: string;
  from: string;
  /** Absent for a sign-in. */
  to?: { server: string; place: Place };
}

/** Why the last trip failed, for a user who is signed in. */
export const tripError = signal("");

export const isBack = () => location.pathname === "/oauth/callback";

function leave({ url, binding }: Departure, to?: Trip["to"]) {
  sessionStorage.setItem(key, JSON.stringify({ binding, from: location.href, to } satisfies Trip));
  location.assign(url);
}

export const signInWithProvider = async () => leave(await accountApi.startSignIn());

export const connect = async (server: string, place: Place) =>
  leave(await accountApi.connect(server, place), { server, place });

/** Hands the provider's answer to Vitrine, and goes back to the page that the trip began on. */
export async function finishTrip() {
  const trip: Trip | null = JSON.parse(sessionStorage.getItem(key) ?? "null");
  const query = Object.fromEntries(new URLSearchParams(location.search));
  sessionStorage.removeItem(key);
  history.replaceState(null, "", trip?.from ?? "/");
  try {
    if (!trip)
      throw new Error(t("That sign-in was already used, or began in another tab. Start it again."));
    const arrival = { binding: trip.binding, query };
    if (trip.to) await accountApi.finishConnecting(trip.to.server, trip.to.place, arrival);
    else keepSecret((await accountApi.finishSignIn(arrival)).secret);
  } catch (error) {
    const cause = causeOf(error);
    const server = trip?.to?.server;
    (signedIn.value ? tripError : signInError).value = server
      ? t("{server} was not connected. {cause}", { server, cause })
      : cause;
  }
}
