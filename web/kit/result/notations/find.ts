// Finds the data in a text, whatever prose stands around it.
import { isObject, isScalar, type Json } from "../../json.ts";
import { type Assembly, assemble } from "./assemble.ts";
import { isSource, isWriting } from "./documents.ts";
import { type Broken, type Format, isDiff, isFence, type Part } from "./found.ts";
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
/** A terminal's colour codes, which a server passes on from a command that it ran. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: They start with ESC.
const colour = /\x1b\[[\d;]{0,40}m/g;
const maxProseLines = 15;
const maxProseLinesByPairs = 5;

/** Undefined for prose, code and documents. The cost is linear in the text's length. */
export function findData(written: string): Finding | Broken | undefined {
  const text = written
    .replace(/^\ufeff/gm, "")
    .replace(colour, "")
    .replace(/\r\n?/g, "\n");
  if (isDiff(text)) return undefined;
  const parts = scan(text);
  if ("broken" in parts) return isSource(text) || isWriting(text) ? undefined : parts;
  const assembly = assemble(text, parts);
  if (!assembly) return undefined;

  const prose = proseOf(text, assembly);
  const format = formatOf(assembly);
  if (isDocument(text, prose, assembly)) return undefined;
  // Brackets that close show that a value is whole. Lines have no such proof.
  const isClosed =
    assembly.used.length === 1 &&
    !isRow(assembly.value) &&
    /^(json|python|javascript|ruby)$/.test(format);
  const lastCell = text.slice(0, assembly.used.at(-1)?.end).slice(-60);
  const isCut =
    cutMark.test(prose.join("\n")) ||
    (/truncated[^\n"]*$/i.test(lastCell) && cutMark.test(lastCell));
  if (isCut && !isClosed) return { broken: format };
  const forPeople = prose.filter((line) => !fenceWarning.test(line)).join("\n");
  return { data: assembly.value, format, prose: forPeople, hasProse: prose.length > 0 };
}

/** A flat object may be the first of many. */
const isRow = (value: Json) => isObject(value) && [...value.values()].every(isScalar);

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

/** Whether the data is a part of something written to be read, such as a README or a program. */
function isDocument(text: string, prose: string[], { used, value }: Assembly): boolean {
  const lengthOf = (parts: Part[]) => parts.reduce((sum, { start, end }) => sum + end - start, 0);
  const isLoose = (part: Part) => part.weak || part.format === "pairs";
  if (lengthOf(used.filter((part) => !isLoose(part))) >= text.length * 0.9) return false;
  if (isSource(text) || isWriting(text, prose.join("\n"))) return true;
  if (prose.join("").length <= lengthOf(used)) return false;
  const isRows = Array.isArray(value);
  if (isRows && used.every((part) => part.format === "json" && !part.weak)) return false;
  return prose.length > (!isRows && used.every(isLoose) ? maxProseLinesByPairs : maxProseLines);
}
