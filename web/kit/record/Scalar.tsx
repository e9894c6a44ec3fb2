import { useContext } from "preact/hooks";
import { Formatting, type Place, verbatim } from "../format/formatter.ts";
import { toneOf } from "../format/tones.ts";
import { isNumber, type JsonScalar } from "../json.ts";
import "./record.css";

/** Stands for a value that has no text of its own. It never looks like a string's content. */
export function Absent({ exactly, loosely }: { exactly: string; loosely: string }) {
  return (
    <span class="value-absent">{useContext(Formatting) === verbatim ? exactly : loosely}</span>
  );
}

export function Scalar({ value, place }: { value: JsonScalar; place: Place }) {
  const format = useContext(Formatting);
  if (value === null) return <Absent exactly="Null" loosely="—" />;
  if (value === "") return <Absent exactly="Empty text" loosely="Empty" />;

  const text = format(value, place);
  if (typeof value === "boolean") return <span class={`value-flag ${value}`}>{text}</span>;
  if (isNumber(value)) return <span class="value-number">{text}</span>;
  if (format === verbatim) return <span class="value-text">{revealed(text)}</span>;
  const isBadge = place.field?.enum && place.name !== "currency";
  return (
    <span
      class={isBadge ? `badge ${toneOf(place.name, value)}` : "value-text"}
      title={text === value ? undefined : value}
    >
      {text}
    </span>
  );
}

const unseen = /((?![\n\t])[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]|^\s|\s$)/u;

/** Names each character that would be invisible, or would reorder the text around it. */
export function revealed(text: string) {
  return text.split(unseen).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    const name = { " ": "space", "\n": "line break", "\t": "tab" }[part] ?? `U+${code}`;
    return (
      <span key={index} class="value-unseen">
        {name}
      </span>
    );
  });
}
