// What the user has typed but not sent, by conversation. It outlasts a reload of the tab.
import { type Signal, signal } from "@preact/signals";

const texts = new Map<string, Signal<string>>();

/** `place` is a conversation's id, or empty for the next new conversation. */
export function unsentText(place: string): Signal<string> {
  const known = texts.get(place);
  if (known) return known;
  const key = `vitrine.unsent.${place}`;
  const text = signal(sessionStorage.getItem(key) ?? "");
  text.subscribe((now) => {
    sessionStorage.removeItem(key);
    try {
      if (now) sessionStorage.setItem(key, now);
    } catch {
      // Above the browser's quota, it lasts only as long as the page.
    }
  });
  texts.set(place, text);
  return text;
}
