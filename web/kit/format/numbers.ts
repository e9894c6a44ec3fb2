import type { Json } from "../json.ts";
import { phraseOf } from "../labels.ts";

const identifier =
  /(^| )(ids?|no|num|number|code|year|zip|port|pid|sku|phone|version|timestamp|key)$|(^| )[a-z]+ at$/;
const money = /(^| )(price|cost|amount|total|subtotal|value|balance|tax|fee)$/;
/** Intl accepts no more in every browser. */
const maxFractionDigits = 20;

type Meaning = "identifier" | "money" | "quantity";

/** What the numbers in a field of this name stand for. */
export function meaningOf(name: string): Meaning {
  const phrase = phraseOf(name);
  if (identifier.test(phrase)) return "identifier";
  return money.test(phrase) ? "money" : "quantity";
}

function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/**
 * Groups a JSON number's digits and never drops one. Identifiers and years stay as written, and
 * money is padded to its currency's decimals.
 */
export function numberFormatter(locale?: string) {
  const meaning = memoized(meaningOf);
  const withDecimals = memoized(
    (digits: number) =>
      new Intl.NumberFormat(locale, {
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
      }),
  );
  const decimalsOf = memoized((currency: Json | undefined) =>
    typeof currency === "string" && /^[A-Z]{3}$/.test(currency)
      ? new Intl.NumberFormat(locale, { style: "currency", currency }).resolvedOptions()
          .minimumFractionDigits
      : undefined,
  );

  return (text: string, name: string, currency?: Json): string => {
    const decimals = text.split(".")[1]?.length ?? 0;
    const beyondIntl = /e/i.test(text) || decimals > maxFractionDigits || text.length > 300;
    if (beyondIntl || meaning(name) === "identifier") return text;
    const least = (meaning(name) === "money" && decimalsOf(currency)) || 0;
    // Given a string, Intl formats the exact decimal value.
    return withDecimals(Math.max(decimals, least)).format(text as `${number}`);
  };
}
