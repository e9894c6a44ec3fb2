import { signal } from "@preact/signals";
import type { Hosting } from "../bridge/session.ts";

export interface OfferedFile {
  name: string;
  blob: Blob;
}

/** What an app would like to hand to the user: addresses to open, files to save, or both. */
export interface Offer {
  links: URL[];
  files: OfferedFile[];
}

export interface Question extends Offer {
  view: string;
  card: string;
  server: string;
  answer: (accepted: boolean) => void;
}

/** The page asks one at a time. */
export const question = signal<Question>();

/** Resolves with whether the user took the offer. While another is shown, it is declined. */
export async function ask({ view, card }: Hosting, offer: Offer, cancelled: AbortSignal) {
  if (question.peek() || cancelled.aborted) return false;
  const asked = new AbortController();
  const accepted = await new Promise<boolean>((answer) => {
    question.value = { ...offer, view: view.id, card: card.id, server: card.server, answer };
    cancelled.addEventListener("abort", () => answer(false), { signal: asked.signal });
  });
  asked.abort();
  question.value = undefined;
  return accepted;
}
