// Two texts as the stretches that they share and those that differ. Lines keep their own endings.
import { diffArrays } from "diff";

export interface Stretch {
  changed: boolean;
  before: string[];
  after: string[];
  /** The number of its first line in the old text. */
  line: number;
}

/** What the user made of a change. Their own text has "\n" for line breaks, and none at its end. */
export type Verdict = "accept" | "reject" | { text: string };

/** Past this many changed lines the search takes seconds, and the texts are one change. */
const maxEditLength = 2000;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
export const endingOf = (line = "") =>
  line.endsWith("\r\n") ? "\r\n" : line.endsWith("\n") ? "\n" : "";
export const bare = (line: string) => line.slice(0, line.length - endingOf(line).length);

export function stretchesOf(before: string, after: string): Stretch[] {
  const [old, next] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, next, { maxEditLength });
  if (!parts) return [{ changed: true, before: old, after: next, line: 1 }];
  const stretches: Stretch[] = [];
  let line = 1;
  for (const { added, removed, value } of parts) {
    const changed = added || removed;
    let stretch = stretches.at(-1);
    if (stretch?.changed !== changed) {
      stretch = { changed, before: [], after: [], line };
      stretches.push(stretch);
    }
    if (!added) stretch.before = stretch.before.concat(value);
    if (!removed) stretch.after = stretch.after.concat(value);
    if (!added) line += value.length;
  }
  return stretches;
}

/** The lines that a change puts in the text. Typed lines end as the lines that they replace. */
export function outcomeOf(stretch: Stretch, verdict: Verdict, usualEnding: string): string[] {
  if (verdict === "accept") return stretch.after;
  if (verdict === "reject") return stretch.before;
  if (verdict.text === editable(stretch.after)) return stretch.after;
  if (verdict.text === editable(stretch.before)) return stretch.before;
  const model = stretch.after.length > 0 ? stretch.after : stretch.before;
  const endings = new Map(model.map((line) => [bare(line), endingOf(line)]));
  const ending = endingOf(model[0]) || usualEnding;
  const lines = verdict.text === "" ? [] : verdict.text.split("\n");
  const isOpenEnded = endingOf(model.at(-1)) === "";
  return lines.map((line, index) =>
    isOpenEnded && index === lines.length - 1 ? line : line + (endings.get(line) || ending),
  );
}

export const editable = (lines: string[]) => lines.map(bare).join("\n");

export const usualEndingOf = (text: string) => /\r?\n/.exec(text)?.[0] ?? "\n";

/** The text that results. `verdicts` is by a stretch's index; a change with none is accepted. */
export function merged(
  stretches: Stretch[],
  verdicts: ReadonlyMap<number, Verdict>,
  ending: string,
) {
  return stretches
    .flatMap((stretch, index) => outcomeOf(stretch, verdicts.get(index) ?? "accept", ending))
    .join("");
}
