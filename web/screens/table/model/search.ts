import { fold } from "../cells.ts";

export interface Searched {
  /** For each row, the index of its text. */
  codes: Uint32Array;
  /** The folded texts that a term may be found in. */
  textsFor(term: string): string[];
}

/** Keeps the rows that hold every word of a query, each in any column. */
export function search(indexes: number[], columns: Searched[], query: string): number[] {
  let kept = indexes;
  for (const term of fold(query).split(/\s+/).filter(Boolean)) {
    const found = new Uint8Array(columns[0]?.codes.length ?? 0);
    for (const { codes, textsFor } of columns) {
      const hits = textsFor(term).map((text) => text.includes(term));
      if (!hits.includes(true)) continue;
      for (let row = 0; row < codes.length; row++) if (hits[codes[row] ?? 0]) found[row] = 1;
    }
    kept = kept.filter((index) => found[index]);
  }
  return kept;
}
