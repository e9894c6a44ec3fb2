// The controls for a value that is one of a known few, or several of them.
import { useContext } from "preact/hooks";
import { Formatting } from "../../format/formatter.ts";
import type { Json } from "../../json.ts";
import { plainText } from "../cells.ts";
import type { Choice, Shape, ShapeOf } from "../shape.ts";
import { t } from "../text.ts";
import { identityOf, isSame, itemsOf, jsonOf, jsonText, type Value } from "../value.ts";
import { blankText } from "./blank.ts";
import type { InputProps, Slot } from "./props.ts";

/** Words a choice as the screen's tables do. */
function useTitle(name: string, choices: Choice[]) {
  const format = useContext(Formatting);
  const field = { enum: choices.map(({ value }) => plainText(value)), format: "code" };
  return ({ value, title }: Choice) => {
    if (title !== undefined) return title;
    if (typeof value === "boolean") return t(value ? "Yes" : "No");
    if (value === null || value === "") return t(value === null ? "Null" : "Empty text");
    return typeof value === "string" ? format(value, { name, field }) : jsonText(value);
  };
}

/** Booleans are a choice too: a checkbox has no way to say "not set". */
export function ChoiceInput(props: InputProps<ShapeOf<"choice" | "boolean">>) {
  const { shape, name, value, onChange, aria } = props;
  const own: Choice[] =
    shape.kind === "choice" ? shape.choices : [{ value: true }, { value: false }];
  const titleOf = useTitle(name, own);
  const choices = shape.nullable ? [...own, { value: null }] : [...own];
  const given = jsonOf(value);
  // A value that is none of the choices stays in sight.
  if (given !== undefined && !choices.some((choice) => isSame(choice.value, given))) {
    choices.push({ value: given, title: plainText(given) });
  }
  const plain = new Set(["", ...choices.map((choice) => plainText(choice.value))]);
  const keyOf = (value: Json) => (plain.size > choices.length ? plainText(value) : jsonText(value));
  const chosen = choices.find((choice) => isSame(choice.value, given));
  return (
    <select
      {...aria}
      class={chosen ? undefined : "unset"}
      value={chosen ? keyOf(chosen.value) : ""}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex - 1]?.value)}
    >
      <option value="">
        {aria["aria-required"] ? t("Choose…") : blankText(shape, undefined) || t("Not set")}
      </option>
      {choices.map((choice, index) => (
        <option key={index} value={keyOf(choice.value)}>
          {titleOf(choice)}
        </option>
      ))}
    </select>
  );
}

/** More choices than this are picked one to an item. */
const maxTicks = 30;

/** The choices of a list that ticks can show: each item is one of them, and none is repeated. */
export function ticksOf(shape: Shape, value: Value): Choice[] | undefined {
  const item = shape.kind === "list" && shape.places().length === 0 ? shape.item() : undefined;
  if (item?.kind !== "choice" || item.choices.length > maxTicks) return undefined;
  const left = new Set(item.choices.map((choice) => identityOf(choice.value)));
  return itemsOf(value).every((it) => left.delete(identityOf(it))) ? item.choices : undefined;
}

interface TicksProps extends Slot {
  choices: Choice[];
  /** Changes to one control for each item, where a choice can be repeated. */
  onList: () => void;
}

export function Ticks({ choices, shape, name, value, required, onChange, onList }: TicksProps) {
  const titleOf = useTitle(name, choices);
  const items = itemsOf(value);
  const toggle = (choice: Json) => {
    const others = items.filter((item) => !isSame(item, choice));
    if (others.length === items.length) onChange([...items, choice]);
    else onChange(others.length > 0 || required ? others : undefined);
  };
  return (
    <div class="form-ticks">
      {choices.map((choice, index) => (
        <label key={index}>
          <input
            type="checkbox"
            checked={items.some((item) => isSame(item, choice.value))}
            onChange={() => toggle(choice.value)}
          />
          {titleOf(choice)}
        </label>
      ))}
      {shape.kind === "list" && !shape.unique && (
        <button type="button" class="button ghost small" onClick={onList}>
          {t("As a list")}
        </button>
      )}
    </div>
  );
}
