// Finds the data in a text, whatever prose stands around it.
import type { Json } from "../../json.ts";
import { type Assembly, assemble } from "./assemble.ts";
import { type Broken, type Format, isDiff, isFence } from "./found.ts";
import { scan } from "./scan.ts";

export interface Finding {
  data: Json;
  format: Format;
  /** The text that is not data, without what is addressed to a model. */
  prose: string;
  hasProse: boolean;
}

/** A mark that a server or host leaves where it cut the text. */
const cutMark =
  /(?:[[(<]|\.\.\. ?|… ?)[^\n[(<]{0,30}\btruncated\b|^(?:\.\.\.|…)(?: ?(?:and )?\d+ more\b.*)?$/im;
/** Lines that only number or separate the rows. */
const divider =
  /^[-=*_#,;.\s[\]]*(?:(?:row|record|result|item) ?#?\d+|\d+\. row|\d+[.)])?[-=*_:\s\]]*$/i;
/** Tells a model not to obey the data between two tags. */
const fenceWarning = /<untrusted-[\w-]+>/;
const maxProseLines = 15;
const maxProseLinesByPairs = 5;

/** Undefined for prose, code and documents. The cost is linear in the text's length. */
export function findData(written: string): Finding | Broken | undefined {
  const text = written.replace(/^\ufeff/gm, "").replace(/\r\n?/g, "\n");
  if (isDiff(text)) return undefined;
  const parts = scan(text);
  if ("broken" in parts) return parts;
  const assembly = assemble(text, parts);
  if (!assembly) return undefined;

  const prose = proseOf(text, assembly);
  const format = formatOf(assembly);
  if (isDocument(prose, assembly)) return undefined;
  // Brackets that close show that a value is whole. Lines have no such proof.
  const isClosed = assembly.used.length === 1 && /^(json|python|javascript|ruby)$/.test(format);
  const lastCell = text.slice(0, assembly.used.at(-1)?.end).slice(-60);
  const isCut =
    cutMark.test(prose.join("\n")) ||
    (/truncated[^\n"]*$/i.test(lastCell) && cutMark.test(lastCell));
  if (isCut && !isClosed) return { broken: format };
  const forPeople = prose.filter((line) => !fenceWarning.test(line)).join("\n");
  return { data: assembly.value, format, prose: forPeople, hasProse: prose.length > 0 };
}

function formatOf({ used, value }: Assembly): Format {
  const format = used.find((part) => part.format !== "json")?.format ?? "json";
  return format === "json" &&
    Array.isArray(value) &&
    value.length === used.length &&
    used.length > 1
    ? "json lines"
    : format;
}

function proseOf(text: string, { used, captions }: Assembly): string[] {
  const pieces = used.flatMap((part, index) => [
    text.slice(used[index - 1]?.end ?? 0, part.start),
    ...(part.asides ?? []),
  ]);
  return [...pieces, text.slice(used.at(-1)?.end)]
    .flatMap((piece) => piece.split("\n"))
    .map((line) => line.trim())
    .filter((line) => line === "..." || !(line.length < 200 && divider.test(line)))
    .filter((line) => !isFence(line) && !captions.has(line));
}

/** Whether the data is a small part of something written to be read, such as a README. */
function isDocument(prose: string[], { used, value }: Assembly): boolean {
  const dataLength = used.reduce((sum, { start, end }) => sum + end - start, 0);
  if (prose.join("").length <= dataLength) return false;
  if (prose.filter((line) => /^#{1,6} /.test(line)).length > 1) return true;
  const isRows = Array.isArray(value);
  if (used.every((part) => part.format === "json" && !part.weak) && isRows) return false;
  const isSlight = !isRows && used.every((part) => part.weak || part.format === "pairs");
  return prose.length > (isSlight ? maxProseLinesByPairs : maxProseLines);
}
