import { signal } from "@preact/signals";

export interface LinkRequest {
  url: URL;
  /** The card whose app asks. */
  card: string;
  answer: (opened: boolean) => void;
}

export const linkRequest = signal<LinkRequest>();

const schemes = ["http:", "https:", "mailto:"];

/** Shows the address to the user, one at a time. Resolves with whether they opened it. */
export async function askToOpen(address: string, card: string, cancelled: AbortSignal) {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !schemes.includes(url.protocol) || linkRequest.value) return false;
  const opened = await new Promise<boolean>((answer) => {
    linkRequest.value = { url, card, answer };
    cancelled.addEventListener("abort", () => answer(false));
  });
  linkRequest.value = undefined;
  return opened;
}
