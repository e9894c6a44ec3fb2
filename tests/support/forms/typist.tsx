// Runs in a page. It enters given arguments into a form through its controls alone, as a user
// would, but thousands of times faster than a test could drive them from outside.
import { render } from "preact";
import { act } from "preact/test-utils";
import { Fields } from "../../../web/kit/form/Fields.tsx";
import { FormState } from "../../../web/kit/form/state.ts";
import { isSame, pathTo } from "../../../web/kit/form/value.ts";
import { fromPlain } from "../../../web/kit/json.ts";

let form: FormState;

const pathOf = (steps) => steps.reduce(pathTo, "");
const fieldAt = (steps) =>
  steps.length
    ? document.querySelector(`[data-path="${CSS.escape(pathOf(steps))}"]`)
    : document.querySelector(".form");

/** The elements of a field itself, and not of the fields within it. */
const own = (field, selector) =>
  [...field.querySelectorAll(selector)].filter((it) => it.closest(".form-field, .form") === field);

function press(field, ...names) {
  const button = own(field, "button").find((it) => names.includes(it.textContent));
  if (button) act(() => button.click());
  return !!button;
}

function type(control, text) {
  control.value = text;
  const event = control.tagName === "SELECT" ? "change" : "input";
  act(() => control.dispatchEvent(new Event(event, { bubbles: true })));
}

const heldAt = (steps) =>
  steps.reduce(
    (held, step) => (held instanceof Map ? held.get(step) : held?.[step]),
    form.value.value,
  );
const holds = (steps, value) =>
  isSame(heldAt(steps), value === undefined ? value : fromPlain(value));

/** Whether the form holds the value afterwards. */
function enter(steps, value) {
  const field = fieldAt(steps);
  if (!field) return value === undefined;
  const [kinds] = own(field, ".form-kind");
  if (!kinds || holds(steps, value)) return enterAs(field, steps, value);
  return [...kinds.options].some((option) => {
    type(kinds, option.value);
    return enterAs(field, steps, value);
  });
}

function enterAs(field, steps, value) {
  const [control] = field.matches(".single")
    ? own(field, "input, textarea, select:not(.form-kind)")
    : [];
  if (holds(steps, value)) return true;
  if (control?.tagName === "SELECT") {
    return [...control.options].some((option) => {
      type(control, option.value);
      return holds(steps, value);
    });
  }
  if (control?.matches(".form-json")) type(control, JSON.stringify(value) ?? "");
  else if (value === null) press(field, "Set null");
  else if (value === undefined || value === "") {
    if (control) type(control, "");
    press(field, value === "" ? "Set empty" : "Unset");
  } else if (control) enterText(field, control, value);
  else if (Array.isArray(value)) field.matches(".list") && enterList(field, steps, value);
  else if (typeof value === "object" && !field.matches(".list")) enterObject(field, steps, value);
  return holds(steps, value);
}

function enterText(field, control, value) {
  if (Array.isArray(value)) {
    type(control, value.join("\n"));
    if (value.length === 0) press(field, "Set empty");
  } else if (control.type === "datetime-local") type(control, String(value).replace(/Z$/, ""));
  else if (String(value).includes("\n") && control.matches("[data-row] [type=text]")) {
    // A paste would fill a row for each line.
    const keys = { key: "Enter", altKey: true, bubbles: true, cancelable: true };
    act(() => control.dispatchEvent(new KeyboardEvent("keydown", keys)));
    type(field.querySelector("textarea") ?? control, value);
  } else if (String(value).includes("\n") && control.type === "text") {
    type(control, "");
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", value);
    act(() =>
      control.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      ),
    );
  } else type(control, String(value));
}

function enterList(field, steps, items) {
  if (items.length === 0) press(field, "Set empty");
  if (new Set(items).size < items.length) press(field, "As a list");
  const ticks = own(field, "[type=checkbox]");
  for (const [at, item] of items.entries()) {
    for (const tick of ticks.filter(({ checked }) => !checked)) {
      if (holds([...steps, at], item)) break;
      act(() => tick.click());
      if (!holds([...steps, at], item)) act(() => tick.click());
    }
    if (ticks.length > 0) continue;
    if (!own(field, `[data-row="${at}"]`)[0]) press(field, "Add row", "Add item");
    const [row] = own(field, `tr[data-row="${at}"]`);
    if (row) enterFields(row.querySelectorAll("td > .form-field"), [...steps, at], item);
    else enter([...steps, at], item);
  }
}

function enterObject(field, steps, object) {
  press(field, "Fill in");
  const [newName] = own(field, ".form-key > input");
  for (const name of newName ? Object.keys(object) : []) {
    if (fieldAt([...steps, name])) continue;
    type(newName, name);
    press(field, "Add field");
  }
  enterFields(field.querySelectorAll(":scope > .form-fields > .form-field"), steps, object);
}

function enterFields(fields, steps, object) {
  const prefix = steps.length ? pathOf(steps).length + 1 : 0;
  for (const { dataset } of fields) {
    const name = dataset.path.slice(prefix);
    enter([...steps, name], object?.[name]);
  }
}

/** What the form sends once `args` are entered, and the JSON boxes that it has then. */
window.fillIn = (schema, args) => {
  form = FormState.open(JSON.stringify(schema));
  act(() => render(null, document.body));
  act(() => render(<Fields form={form} />, document.body));
  enter([], args);
  const boxes = [...document.querySelectorAll(".form-json")];
  return {
    jsonBoxes: boxes.map((box) => box.closest(".form-field").dataset.path),
    sent: form.submit(),
    problems: form.problems.value,
  };
};
