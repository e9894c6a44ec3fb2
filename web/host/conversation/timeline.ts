import type { Message, Turn } from "../api/chat-types.ts";
import type { Call } from "../api/types.ts";

/** An entry that changes its place gets a new key. Otherwise a card might be moved, and load again. */
export type Entry = { key: string } & ({ card: Call } | { message: Message } | { turn: Turn });

/** Cards and messages in their order, and each turn that has ended after the last of its work. */
export function timeline(cards: Call[], messages: Message[], turns: Turn[]): Entry[] {
  const items = [...cards, ...messages].sort((a, b) => a.position - b.position);
  const placed: { position: number; entry: Entry }[] = items.map((item) => ({
    position: item.position,
    entry:
      "tool" in item
        ? { key: item.id, card: item }
        : { key: `${item.id} ${item.position}`, message: item },
  }));
  for (const turn of turns.filter(({ state }) => state !== "running")) {
    const position = endOf(turn, items);
    placed.push({ position, entry: { key: `${turn.id} ${position}`, turn } });
  }
  return placed.sort((a, b) => a.position - b.position).map(({ entry }) => entry);
}

function endOf(turn: Turn, items: (Call | Message)[]): number {
  const cards = new Set<string | null>();
  let end = turn.position;
  let isNext = true;
  for (const item of items.filter(({ position }) => position > turn.position)) {
    // No reply lists a call that was cut off while the model wrote it.
    const wasCutOff: boolean = isNext && turn.state !== "done" && item.origin === "model";
    isNext = "tool" in item ? wasCutOff || cards.has(item.id) : item.turnId === turn.id;
    if (!isNext) continue;
    end = item.position;
    if ("tool" in item) cards.add(item.replacedBy);
    else for (const { card } of item.calls) cards.add(card);
  }
  return end;
}
