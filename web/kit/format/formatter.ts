import { createContext } from "preact";
import type { Field } from "../field.ts";
import { isNumber, type JsonObject, type JsonScalar } from "../json.ts";
import { humanize } from "../labels.ts";
import { dateFormatter } from "./dates.ts";
import { isDecimalText, numberFormatter } from "./numbers.ts";
import { t } from "./text.ts";

/** Where a value stands. */
export interface Place {
  name: string;
  field?: Field;
  /** The object that holds the value. */
  owner?: JsonObject;
}

/** The text that a person reads for a value. */
export type Formatter = (value: NonNullable<JsonScalar>, place: Place) => string;

/** Values as they are written. */
export const verbatim: Formatter = (value) => {
  if (typeof value === "boolean") return t(value ? "Yes" : "No");
  return String(value);
};

/** Such as "partly_received", and unlike a unit or a code. */
const isPhrase = (text: string) => /^(ok|[a-z]{3,}|[a-z]+(_[a-z]+)+)$/.test(text);

/** Numbers and dates as the locale writes them. Throws a RangeError for a bad locale or zone. */
export function localized(locale?: string, timeZone?: string): Formatter {
  const number = numberFormatter(locale);
  const date = dateFormatter(locale, timeZone);
  return (value, place) => {
    const format = place.field?.format;
    if (typeof value === "boolean" || format === "code") return verbatim(value, place);
    if (isNumber(value) && format?.startsWith("date"))
      return date(value.value, format) ?? value.value;
    if (isNumber(value) || isDecimalText(value, format)) {
      return number(String(value), place.name, place.owner?.get("currency"), format);
    }
    if (place.field?.enum?.every(isPhrase) && isPhrase(value)) return humanize(value);
    return date(value, format) ?? value;
  };
}

/** Without a provider, nothing is reformatted: the approval sheet relies on that. */
export const Formatting = createContext<Formatter>(verbatim);
