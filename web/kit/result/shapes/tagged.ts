// Values that an API wraps in an object to give their type, and the plain values they stand for.
import { isNumber as isNumeral } from "lossless-json";
import { isObject, type Json, JsonNumber, type JsonObject } from "../../json.ts";
import { valueAt } from "../path.ts";

const numberTag = /^(\$number(Int|Long|Double|Decimal)|N|integerValue)$/;
const plainTag = /^(\$oid|\$uuid|\$date|S|BOOL|SS|(string|boolean|double|timestamp)Value)$/;
const odataDate = /^\/Date\((-?\d{1,15})([+-]\d+)?\)\/$/;
const dayMs = 86_400_000;

/** Gives `value` itself where there is nothing to unwrap, at any depth. */
export function untagged(value: Json): Json {
  if (typeof value === "string") return value.startsWith("/Date(") ? dateOf(value) : value;
  if (Array.isArray(value)) {
    const items = value.map(untagged);
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  if (!isObject(value)) return value;
  const inner = value.size === 1 ? byOnlyKey(value) : byType(value);
  return inner === undefined ? untaggedFields(value) : untagged(inner);
}

export function untaggedFields(object: JsonObject): JsonObject {
  let copy: JsonObject | undefined;
  for (const [key, value] of object) {
    const plain = untagged(value);
    if (plain === value) continue;
    copy ??= new Map(object);
    copy.set(key, plain);
  }
  return copy ?? object;
}

/** OData 2 sends a day with no zone as its midnight in UTC. */
function dateOf(text: string): string {
  const [, ms, offset] = odataDate.exec(text) ?? [];
  if (ms === undefined) return text;
  const time = new Date(Number(ms)).toJSON();
  return offset === undefined && Number(ms) % dayMs === 0 ? time.replace(/T.*/, "") : time;
}

/** MongoDB, DynamoDB and Firestore, and the nested lists of OData and GraphQL. */
function byOnlyKey(object: JsonObject): Json | undefined {
  const [[tag, value] = ["", null]] = object;
  if (typeof value === "string" && numberTag.test(tag) && isNumeral(value)) {
    return new JsonNumber(value);
  }
  const ms = tag === "$date" ? valueAt(value, "$numberLong") : undefined;
  if (ms !== undefined) return new Date(Number(ms)).toJSON() ?? ms;
  if (tag === "S") return typeof value === "string" ? value : undefined;
  if (plainTag.test(tag) || (tag === "M" && isObject(value))) return value;
  if ((tag === "NULL" && value === true) || tag === "nullValue") return null;
  if (!Array.isArray(value)) return undefined;
  if (tag === "edges" && value.every((edge) => isObject(edge) && edge.size === 1)) {
    return value.map((edge) => valueAt(edge, "node") ?? edge);
  }
  return /^(L|nodes|results)$/.test(tag) ? value : undefined;
}

/** Notion's properties, and Atlassian's documents. */
function byType(object: JsonObject): Json | undefined {
  const type = object.get("type");
  if (type === "doc" && object.has("version")) return textOfDocument(object).trimEnd();
  if (typeof type !== "string" || object.size !== 3 || !object.has("id")) return undefined;
  return notionType.test(type) && object.has(type) ? notionValue(object) : undefined;
}

const notionType =
  /^(title|rich_text|number|(multi_)?select|status|date|people|files|checkbox|url|email|phone_number|formula|relation|rollup|unique_id|(created|last_edited)_(time|by))$/;

function notionValue(property: Json): Json {
  const type = String(valueAt(property, "type"));
  const value = valueAt(property, type) ?? null;
  const nameOf = (item: Json) => valueAt(item, "name") ?? valueAt(item, "id") ?? item;
  if (Array.isArray(value)) {
    if (type === "array") return value.map(notionValue);
    const isText = type === "title" || type === "rich_text";
    return isText ? value.map((run) => valueAt(run, "plain_text")).join("") : value.map(nameOf);
  }
  if (!isObject(value)) return value;
  if (type === "formula" || type === "rollup") return notionValue(value);
  if (type === "date") return [value.get("start"), value.get("end")].filter(Boolean).join(" – ");
  if (type !== "unique_id") return nameOf(value);
  return [value.get("prefix"), value.get("number")].filter(Boolean).join("-");
}

function textOfDocument(node: Json): string {
  const type = String(valueAt(node, "type"));
  if (type === "hardBreak") return "\n";
  const children = valueAt(node, "content");
  if (!Array.isArray(children)) {
    const texts = ["text", "attrs.text", "attrs.url"].map((path) => valueAt(node, path));
    return texts.find((text) => typeof text === "string") ?? (type === "media" ? "[media]" : "");
  }
  const text = children.map(textOfDocument).join("");
  if (type === "listItem") return `• ${text}`;
  return /^(paragraph|heading|codeBlock)$/.test(type) ? `${text}\n` : text;
}
