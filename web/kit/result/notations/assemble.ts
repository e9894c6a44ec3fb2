// Makes one value of the pieces of data in a text: rows that were split up are joined again.
import { isObject, isScalar, type Json, type JsonObject } from "../../json.ts";
import { isBookkeeping } from "../names.ts";
import { columnNames } from "./cells.ts";
import { isBlank, isFence, type Part } from "./found.ts";
import { typedPairs } from "./pairs.ts";

export interface Assembly {
  value: Json;
  /** The parts that went into it. The others stay text. */
  used: Part[];
  /** Lines of prose that became titles in the value. */
  captions: Set<string>;
}

type RecordPart = Omit<Part, "value"> & { value: JsonObject };
interface Titled {
  caption: string;
  items: Json[];
}

const isRecord = (part: Part): part is RecordPart => isObject(part.value);
const isLabelled = (part?: Part) => !!part && isRecord(part) && /^(pairs|yaml)$/.test(part.format);
const continuation =
  /\b(page|part|chunk|batch|more|continu\w+|next|rest|remaining|rows?|results?)\b/i;
const heading = /^(?:#{1,6}|\d+[.)]|[-*•]) +(.+)$|^(\*\*[^*]+\*\*):?$/;

/** Undefined where the parts are too slight to be data, or make no single whole. */
export function assemble(text: string, all: Part[]): Assembly | undefined {
  const used = chosen(all);
  const captionOf = new Map(
    used.map((part, index) => [part, lastLine(text.slice(used[index - 1]?.end ?? 0, part.start))]),
  );
  const captions = new Set<string>();
  const records = used.filter(isRecord);
  const lists: Titled[] = [];
  let fields = records;

  const rows = rowsAmong(records, used.length > records.length);
  if (rows.length > 0) {
    const inRows = new Set(rows);
    fields = records.filter((part) => !inRows.has(part));
    const titles = rows.map((part) => captionOf.get(part) ?? "");
    const titled = isLabelled(rows[0]) && titles.every((title) => heading.test(title));
    if (titled) for (const title of titles) captions.add(title);
    const items = rows.map(({ value }, i) => (titled ? withTitle(value, titles[i] ?? "") : value));
    typedPairs(items.filter((_, index) => rows[index]?.format === "pairs"));
    lists.push({ caption: "", items });
  }
  for (const part of fields) if (part.format === "pairs") typedPairs([part.value]);

  const arrays = used.filter((part) => Array.isArray(part.value));
  const isTuple = ({ value }: Part) =>
    Array.isArray(value) && value.length > 0 && value.every(isScalar);
  if (arrays.length > 1 && arrays.every(isTuple)) {
    lists.push({ caption: "", items: arrays.map((part) => part.value) });
  } else {
    for (const part of arrays) addList(lists, captionOf.get(part) ?? "", part.value as Json[]);
  }

  if (used.length === 0) return undefined;
  if (lists.length === 1 && fields.length === 0) {
    return { value: joinedPages(lists[0]?.items ?? [], rows.length > 0), used, captions };
  }
  const entries = fields.flatMap((part) => [...part.value]);
  for (const { caption, items } of lists) {
    const isTitle = lists.length > 1 && caption !== "" && caption.length <= 60;
    if (isTitle) captions.add(caption);
    entries.push([isTitle ? titleOf(caption) : "results", items]);
  }
  const names =
    entries.length > 0 && used.length > 1 ? columnNames(entries.map(([key]) => key)) : [];
  const value = new Map(entries.map(([key, item], index) => [names[index] ?? key, item]));
  return { value, used, captions };
}

/** The parts that are surely data, or failing those, the one that may be. */
function chosen(parts: Part[]): Part[] {
  const pairs = parts.filter(isRecord).filter(isLabelled);
  const others = parts.filter((part) => !isLabelled(part));
  const sure = others.filter((part) => !part.weak);
  const full = pairs.filter(({ value }) => value.size > 1 || ![...value.values()].every(isScalar));
  const uses = keyUses(full);
  const repeated = pairs.filter(({ value }) =>
    [...value.keys()].some((key) => (uses.get(key) ?? 0) > 1),
  );

  if (sure.length > 0) {
    // An object in a sentence is one more row if it has the keys of the others.
    const keys = keyUses(sure.filter(isRecord));
    const isRow = (part: Part) =>
      isRecord(part) && [...part.value.keys()].some((key) => keys.has(key));
    const kept = new Set([...sure, ...others.filter(isRow), ...repeated]);
    return parts.filter((part) => kept.has(part));
  }
  const isTable = repeated.some(({ value }) => value.size > 1);
  if (repeated.length > 0) return isTable && !isTalk(repeated) ? repeated : [];
  if (full.length > 0 && !isTalk(full)) return full;
  const objects = others.filter((part) => isRecord(part) && part.value.size > 0);
  if (objects.length > 0) return objects;
  return others.length === 1 ? others : [];
}

/** Whether the "keys" only open sentences, as in a dialogue, a list of notes or an error. */
function isTalk(parts: RecordPart[]): boolean {
  const pairs = parts.flatMap((part) => [...part.value]);
  if (/^(error|fatal)$/i.test(pairs[0]?.[0] ?? "")) return true;
  const sentences = pairs.filter(
    ([key, cell]) =>
      /^(note|warn(ing)?|error|info|debug|tip|hint)$/i.test(key) ||
      (typeof cell === "string" && /\p{L}[.!?]$/u.test(cell)),
  );
  return sentences.length > pairs.length * 0.7;
}

function keyUses(parts: RecordPart[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { value } of parts)
    for (const key of value.keys()) uses.set(key, (uses.get(key) ?? 0) + 1);
  return uses;
}

/** The objects that are rows of one table. The others are fields around the rows. */
function rowsAmong(records: RecordPart[], besideLists: boolean): RecordPart[] {
  if (records.length < 2) return [];
  const uses = keyUses(records);
  const shares = ({ value }: RecordPart) => [...value.keys()].some((key) => uses.get(key) !== 1);
  const isFooter = (part: RecordPart) =>
    !shares(part) && [...part.value.keys()].every(isBookkeeping);
  if (records.some(shares)) return records.filter((part) => !isFooter(part));
  const hasList = records.some(({ value }) => [...value.values()].some(Array.isArray));
  const isWhole = besideLists || hasList || isLabelled(records[0]);
  return isWhole ? [] : records.filter((part) => !isFooter(part));
}

/** Pages of one envelope become a single page, with the last one's cursor. */
function joinedPages(items: Json[], wereApart: boolean): Json {
  if (!wereApart || !items.every(isObject)) return items;
  const listKeys = (page: JsonObject) =>
    [...page]
      .filter(([key, value]) => Array.isArray(value) || !isBookkeeping(key))
      .map(([key]) => key);
  const [key = ""] = listKeys(items[0] ?? new Map());
  const isPage = (page: JsonObject) => Array.isArray(page.get(key)) && listKeys(page).length === 1;
  if (!items.every(isPage)) return items;
  return new Map(items.at(-1)).set(
    key,
    items.flatMap((page) => page.get(key) ?? []),
  );
}

/** Goes on with the last list where the columns are the same and no new title comes between. */
function addList(lists: Titled[], caption: string, items: Json[]) {
  const last = lists.at(-1);
  const [a, b] = [last?.items[0], items[0]];
  const isNewTitle =
    (heading.test(caption) || caption.endsWith(":")) && !continuation.test(caption);
  const shared =
    isObject(a) && isObject(b) && [...b.keys()].filter((key) => a.has(key)).length * 2 > b.size;
  const alike = shared || (Array.isArray(a) && Array.isArray(b) && a.length === b.length);
  if (!last || isNewTitle || !(alike || items.length === 0))
    lists.push({ caption, items: [...items] });
  else for (const item of items) last.items.push(item);
}

function withTitle(row: JsonObject, caption: string): JsonObject {
  const isTaken = [...row.keys()].some((key) => /^title$/i.test(key));
  return new Map([[isTaken ? "#" : "title", titleOf(caption)], ...row]);
}

const titleOf = (caption: string) =>
  (heading.exec(caption)?.[1] ?? caption).replaceAll("**", "").replace(/:$/, "");

const lastLine = (prose: string) =>
  prose
    .split("\n")
    .findLast((line) => !isBlank(line) && !isFence(line))
    ?.trim() ?? "";
