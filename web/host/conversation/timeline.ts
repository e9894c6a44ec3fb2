import type { Message } from "../api/chat-types.ts";
import type { Call } from "../api/types.ts";

/**
 * Puts messages among the cards by their times. The cards keep their own order whatever the clock
 * did, since a card that moved would load its app again.
 */
export function timeline(cards: Call[], messages: readonly Message[]): (Call | Message)[] {
  const items: (Call | Message)[] = [];
  let next = 0;
  for (const card of cards) {
    const first = next;
    while ((messages[next]?.createdAt ?? Number.POSITIVE_INFINITY) < card.createdAt) next++;
    items.push(...messages.slice(first, next), card);
  }
  return [...items, ...messages.slice(next)];
}
