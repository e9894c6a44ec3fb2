export interface Settings {
  rounds: number;
  seconds: number;
  /** Peers such as `go`, or set-ups such as `go/session`. By default, all. */
  only?: string[];
}

export interface Spread {
  median: number;
  min: number;
  max: number;
}

export function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (round: (at: number) => number) => sorted[round((sorted.length - 1) / 2)] ?? NaN;
  const median = (middle(Math.floor) + middle(Math.ceil)) / 2;
  return { median, min: Math.min(...values), max: Math.max(...values) };
}

/** Measures every subject once a round, and starts each round with the next. */
export async function interleave<Subject, Sample>(
  subjects: Subject[],
  rounds: number,
  measure: (subject: Subject) => Promise<Sample>,
) {
  const all = subjects.map((subject) => ({ subject, samples: [] as Sample[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % all.length;
    for (const { subject, samples } of [...all.slice(first), ...all.slice(0, first)]) {
      samples.push(await measure(subject));
    }
  }
  return all;
}
