const acronyms = new Set(
  "api cpu csv html http id ip iso json mcp mime ok os po sku sql ui uri url utc uuid vat xml".split(
    " ",
  ),
);

/** The words of a name in snake_case, kebab-case or camelCase, in their own letter case. */
function words(name: string): string[] {
  return name
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}(?!s\b)\p{Ll})/gu, "$1 $2")
    .split(/[\s_]+|(?<!\d)-|-(?!\d)/)
    .filter(Boolean);
}

/** A name as plain lower-case words, for matching: "nextCursor" gives "next cursor". */
export const phraseOf = (name: string) => words(name).join(" ").toLowerCase();

/** A label for a field or tool: "unit_price" gives "Unit price", "imageUrl" gives "Image URL". */
export function humanize(name: string): string {
  const shouted = name === name.toUpperCase() && name.includes("_");
  const label = words(shouted ? name.toLowerCase() : name)
    .map(spell)
    .join(" ");
  return label ? label.charAt(0).toUpperCase() + label.slice(1) : name;
}

function spell(word: string): string {
  const lower = word.toLowerCase();
  if (acronyms.has(lower)) return word.toUpperCase();
  if (lower.endsWith("s") && acronyms.has(lower.slice(0, -1)) && lower !== "pos") {
    return `${word.slice(0, -1).toUpperCase()}s`;
  }
  return /^\p{Lu}{2}/u.test(word) ? word : lower;
}
