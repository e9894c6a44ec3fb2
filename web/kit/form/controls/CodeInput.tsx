import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { plainText } from "../cells.ts";
import type { Shape } from "../shape.ts";
import { Typed, type Value } from "../value.ts";
import { blankText } from "./blank.ts";
import type { InputProps } from "./props.ts";

export const codeText = (value: Value) => (value === null ? "" : plainText(value));

/** The value of a field with this code in it. */
export function codeValue(shape: Shape, code: string): Value {
  if (code === "") return undefined;
  return shape.kind === "number" ? new Typed("number", code) : code;
}

interface Props extends Pick<InputProps, "shape" | "value" | "aria"> {
  /** What the code stands for, where that is known. */
  meaning?: string;
  onType: (text: string) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  /** Makes it a combo box, whose list the keyboard works from the text. */
  combo?: { "aria-controls"?: string; "aria-activedescendant"?: string };
  button: { icon: LucideIcon; label: string; open: boolean; onClick: () => void };
  children: ComponentChildren;
}

/** A code that may be typed, with a button that opens `children` to find one. */
export function CodeInput({ shape, value, aria, meaning, combo, button, ...props }: Props) {
  const text = codeText(value);
  const meaningId = `${aria.id}-meaning`;
  const isNamed = meaning !== undefined && meaning !== text;
  return (
    <div class="form-code">
      <input
        {...aria}
        {...(combo && {
          ...combo,
          role: "combobox",
          "aria-autocomplete": "list",
          "aria-expanded": !!combo["aria-controls"],
        })}
        aria-describedby={`${isNamed ? meaningId : ""} ${aria["aria-describedby"]}`.trim()}
        type="text"
        autocomplete="off"
        spellcheck={false}
        value={text}
        placeholder={blankText(shape, value)}
        onInput={({ currentTarget }) => props.onType(currentTarget.value)}
        onKeyDown={props.onKeyDown}
      />
      {isNamed && (
        <span class="form-meaning" data-code={text}>
          <span id={meaningId}>{meaning}</span>
        </span>
      )}
      <button
        type="button"
        class="form-opener"
        tabIndex={combo ? -1 : 0}
        aria-label={button.label}
        title={button.label}
        aria-expanded={button.open}
        onClick={button.onClick}
      >
        <button.icon size={15} aria-hidden="true" />
      </button>
      {props.children}
    </div>
  );
}

/** The keys that open a field's help: F4 as in an ERP, and the down arrow as in a combo box. */
export const asksForHelp = ({ key, isComposing }: KeyboardEvent) =>
  !isComposing && (key === "F4" || key === "ArrowDown");
