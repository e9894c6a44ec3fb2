import type { Json } from "../../json.ts";

export type Notation = "json" | "python" | "javascript" | "ruby";
export type Format =
  | Notation
  | "json lines"
  | "csv"
  | "tsv"
  | "semicolons"
  | "pipes"
  | "markdown"
  | "table"
  | "yaml"
  | "pairs"
  | "files";

/** Text that starts as data and does not go on as such. None of it is then read. */
export interface Broken {
  broken: Format;
}

/** Data on whole lines, up to but not including line `end`. */
export interface Run {
  value: Json;
  format: Format;
  end: number;
  /** Lines within the run that are not data. */
  asides?: string[];
}

/**
 * Reads the data that starts at line `at`. To keep the cost linear, a reader gives undefined only
 * on the evidence of a few lines: past those, it gives a run or calls the text broken.
 */
export type LineReader = (lines: string[], at: number) => Run | Broken | undefined;

/** A piece of data, between two offsets of the text. */
export interface Part extends Omit<Run, "end"> {
  start: number;
  end: number;
  /** It may be an example in a sentence, and counts only where the text has no other data. */
  weak?: boolean;
}

export const isBlank = (line: string | undefined) => !line?.trim();

/** A code fence or a lone tag, such as servers put around data. */
export const isFence = (line: string) =>
  /^(?:(?:`{3,}|~{3,})[\w-]*|<\/?[\w-]+>)$/.test(line.trim());

export const isDiff = (text: string) => /^@@ -\d+(,\d+)? \+\d+(,\d+)? @@/m.test(text);
