// What a printed constructor stands for, such as Decimal('1.50') or datetime.date(2026, 3, 1).
import { isNumber as isNumeral } from "lossless-json";
import { isNumber, isObject, type Json, JsonNumber, type JsonObject } from "../../json.ts";

export interface Call {
  callee: string;
  positional: Json[];
  named: JsonObject;
}

const numeric = /^(Decimal(128)?|BigDecimal|Number[A-Z]\w+|Long|Int(32|64)|u?int\d+|float\d+)$/;
const transparent =
  /^(UUID|ObjectId|ISODate|Date|Timestamp|\w*Path|str_|bool_|(frozen)?set|array)$/;

/** Undefined for a call that is best shown as it is written. */
export function valueOfCall(call: Call): Json | undefined {
  const { positional, named } = call;
  const type = call.callee.slice(call.callee.lastIndexOf(".") + 1);
  if (/^(datetime|date|time)$/.test(type)) return timeOf(type, call);
  if (type === "timedelta") return undefined;
  if (positional.length === 0) return named.size > 0 ? named : undefined;

  const [only] = positional;
  if (positional.length > 1 || named.size > 0) return undefined;
  if (numeric.test(type)) {
    return typeof only === "string" && isNumeral(only) ? new JsonNumber(only) : only;
  }
  if (transparent.test(type) || isObject(only)) return only;
  return /Dict/.test(type) && Array.isArray(only) ? objectOf(only) : undefined;
}

function objectOf(pairs: Json[]): JsonObject | undefined {
  const isPair = (pair: Json): pair is [string, Json] =>
    Array.isArray(pair) && pair.length === 2 && typeof pair[0] === "string";
  return pairs.every(isPair) ? new Map(pairs) : undefined;
}

/** In ISO 8601. */
function timeOf(type: string, { positional, named }: Call): string | undefined {
  const offset = offsetOf(named.get("tzinfo"));
  if (offset === undefined || positional.length < 2 || !positional.every(isNumber))
    return undefined;
  const parts = positional.map(String);
  const next = (width = 2) => (parts.shift() ?? "").padStart(width, "0");
  const day = type === "time" ? "" : `${next(4)}-${next()}-${next()}`;
  if (type === "date") return day;
  const clock = `${next()}:${next()}:${next()}${parts.length > 0 ? `.${next(6)}` : ""}`;
  return `${day}${day && "T"}${clock}${offset}`;
}

/** Empty for no zone, and undefined for one whose offset is not written out. */
function offsetOf(zone: Json | undefined): string | undefined {
  if (zone === undefined || zone === null) return "";
  const text = String(isObject(zone) ? (zone.get("key") ?? zone.get("offset")) : zone);
  if (/^(datetime\.(timezone\.)?utc|<UTC>|(Etc\/)?UTC|tzutc\(\))$/i.test(text)) return "Z";
  const delta = /timedelta\((days=-1, )?(?:seconds=(\d+)|0)\)/.exec(text);
  if (!delta) return undefined;
  const seconds = Number(delta[2] ?? 0) - (delta[1] ? 86_400 : 0);
  return (seconds < 0 ? "-" : "+") + new Date(Math.abs(seconds) * 1000).toJSON().slice(11, 16);
}
