// `vitrine:read`: the data in a tool's result, however the tool wrote it.
import { isNumber, isObject, type Json, survivesDoubles } from "../kit/json.ts";
import { rowsOf } from "../kit/result/listing.ts";
import { readResult } from "../kit/result/read.ts";
import { messageOf, toolResultOf } from "../kit/result/tool-result.ts";
import { offer } from "./offer.ts";

/** As `JSON.parse` would give it, but a number that a double would change is its digits. */
export function plain(value: Json): unknown {
  if (isNumber(value)) return survivesDoubles(value) ? Number(value.value) : value.value;
  if (Array.isArray(value)) return value.map(plain);
  if (!isObject(value)) return value;
  return Object.fromEntries(Array.from(value, ([key, item]) => [key, plain(item)]));
}

function read(given: unknown) {
  const result = toolResultOf(given);
  const { data } = readResult(result);
  return {
    data: data === undefined ? undefined : plain(data),
    rows: data === undefined ? [] : rowsOf(data).map(plain),
    text: messageOf(result),
    isError: result.isError,
  };
}

offer({ read });
