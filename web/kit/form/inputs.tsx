// The controls that hold one value. Erasing one leaves its field unset.
import { useRef } from "preact/hooks";
import { type Json, stringifyJson } from "../json.ts";
import type { Choice, Shape, ShapeOf } from "./shape.ts";
import { jsonText, Typed, type Value } from "./value.ts";

interface InputProps<S extends Shape = Shape> {
  shape: S;
  name: string;
  value: Value;
  onChange: (value: Value) => void;
  /** Ties the control to its label and notes. */
  aria: {
    id: string;
    "aria-describedby": string;
    "aria-invalid": boolean;
    "aria-required": boolean;
  };
}

export function Input({ shape, ...props }: InputProps) {
  switch (shape.kind) {
    case "text":
      return <TextInput {...props} shape={shape} />;
    case "number":
      return <NumberInput {...props} shape={shape} />;
    case "boolean":
    case "choice":
      return <ChoiceInput {...props} shape={shape} />;
    default:
      return <JsonInput {...props} shape={shape} />;
  }
}

const plainText = (value: Json) => (typeof value === "string" ? value : stringifyJson(value));

/** Tells apart the states in which a control looks blank. */
function blankText(shape: Shape, value: Value): string {
  if (value === null) return "Null";
  if (value === "") return "Empty text";
  return shape.default === undefined ? "" : `Default: ${plainText(shape.default)}`;
}

const proseName = /(body|content|description|notes?|comment|sql|prompt)$/i;
const timeExample = "YYYY-MM-DDThh:mm:ssZ";
const isRealDate = (text: string) => new Date(text).toJSON()?.slice(0, 10) === text;

function TextInput(props: InputProps<ShapeOf<"text">>) {
  const { shape, name, value, onChange, aria } = props;
  const text = typeof value === "string" ? value : "";
  // A control never changes back under the user's hands.
  const long = useRef(shape.long || (!shape.format && proseName.test(name)));
  long.current ||= /[\r\n]/.test(text);
  const dated = useRef(shape.format === "date" && (text === "" || isRealDate(text)));
  const shared = {
    ...aria,
    value: text,
    placeholder: blankText(shape, value) || (shape.format === "date-time" ? timeExample : ""),
    onInput: (event: { currentTarget: { value: string } }) =>
      onChange(event.currentTarget.value || undefined),
  };
  if (long.current) return <textarea {...shared} rows={3} />;
  if (dated.current) return <input {...shared} type="date" max="9999-12-31" />;
  return (
    <input
      {...shared}
      type="text"
      autocomplete="off"
      onPaste={(event) => {
        // A one-line control would join the pasted lines.
        const pasted = event.clipboardData?.getData("text") ?? "";
        if (!pasted.trim().includes("\n")) return;
        event.preventDefault();
        const { selectionStart, selectionEnd } = event.currentTarget;
        onChange(text.slice(0, selectionStart ?? 0) + pasted + text.slice(selectionEnd ?? 0));
      }}
    />
  );
}

/** A text control, since a number control rounds to a double. */
function NumberInput({ shape, value, onChange, aria }: InputProps) {
  return (
    <input
      {...aria}
      type="text"
      inputMode="decimal"
      autocomplete="off"
      value={value === null ? "" : jsonText(value)}
      placeholder={blankText(shape, value)}
      onInput={({ currentTarget }) => onChange(typed("number", currentTarget.value))}
    />
  );
}

function JsonInput({ value, onChange, aria }: InputProps) {
  return (
    <textarea
      {...aria}
      class="form-json"
      rows={2}
      spellcheck={false}
      placeholder="JSON"
      value={jsonText(value, 2)}
      onInput={({ currentTarget }) => onChange(typed("json", currentTarget.value))}
    />
  );
}

const typed = (kind: Typed["kind"], text: string) => (text ? new Typed(kind, text) : undefined);

const yesOrNo: Choice[] = [
  { value: true, title: "Yes" },
  { value: false, title: "No" },
];

/** Booleans are a choice too: a checkbox has no way to say "not set". */
function ChoiceInput(props: InputProps<ShapeOf<"choice" | "boolean">>) {
  const { shape, value, onChange, aria } = props;
  const own = shape.kind === "choice" ? shape.choices : yesOrNo;
  const choices = shape.nullable ? [...own, { value: null, title: "Null" }] : own;
  const current = jsonText(value);
  return (
    <select
      {...aria}
      class={value === undefined ? "unset" : undefined}
      value={current}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex - 1]?.value)}
    >
      <option value="">{blankText(shape, undefined) || "Not set"}</option>
      {choices.map(({ value, title }) => (
        <option key={stringifyJson(value)} value={stringifyJson(value)}>
          {title ?? (value === "" ? "Empty text" : plainText(value))}
        </option>
      ))}
    </select>
  );
}
