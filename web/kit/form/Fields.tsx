import { useId, useRef, useState } from "preact/hooks";
import { labelsOf } from "../field.ts";
import { Input } from "./inputs.tsx";
import { Add, AddKey, Problems, Remove, States } from "./parts.tsx";
import { anyJson, type Shape, type ShapeOf } from "./shape.ts";
import type { FormState } from "./state.ts";
import { fits, isWithin, type Problem, pathTo, type Value, withDefaults } from "./value.ts";
import { variantFor, variantLabel } from "./variants.ts";
import "./form.css";

interface Props<S extends Shape = Shape> {
  shape: S;
  value: Value;
  /** `changed` is the path of the field within, where the change is not to this one itself. */
  onChange: (value: Value, changed?: string) => void;
  /** The problems at or under `path`. Each is shown at the deepest field that is drawn. */
  problems: Problem[];
  path: string;
}

interface FieldProps extends Props {
  name: string;
  label: string;
  required?: boolean;
  onRemove?: () => void;
}

/** The fields of a tool's arguments. The caller supplies the `<form>` and its buttons. */
export function Fields({ form }: { form: FormState; layout?: "page" | "bar"; omit?: string[] }) {
  const { shape } = form;
  const props = { value: form.value.value, onChange: form.change, problems: form.problems.value };
  return shape.kind === "group" && props.value instanceof Map ? (
    <Group {...props} shape={shape} path="" />
  ) : (
    <Field {...props} shape={shape} path="" name="" label="Arguments" required />
  );
}

function Field({ shape: declared, name, label, required = false, onRemove, ...props }: FieldProps) {
  const { value, onChange, problems, path } = props;
  const id = useId();
  const variants = declared.kind === "union" ? declared.variants : [];
  const [variant, setVariant] = useState(() => variantFor(variants, value));
  const wanted = { ...(variants[variant] ?? declared), nullable: declared.nullable };
  const shape = fits(wanted, value) ? wanted : anyJson;
  const nested = shape.kind === "group" || shape.kind === "list";
  const open = nested && value !== undefined && value !== null;
  const hint = declared.description && <p class="form-hint">{declared.description}</p>;
  const aria = {
    id,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": problems.length > 0,
    "aria-required": required,
  };
  const pick = (index: number) => {
    const next = variants[index] ?? anyJson;
    setVariant(index);
    onChange(withDefaults(next, next.kind !== "group" && fits(next, value) ? value : undefined));
  };
  return (
    <div class={`form-field ${shape.kind}`} {...(nested && { role: "group", "aria-label": label })}>
      <div class="form-label">
        {nested ? <span>{label}</span> : <label for={id}>{label}</label>}
        {required && <span class="form-required" title="Required" />}
        {nested && value === null && <span class="badge">Null</span>}
        {variants.length > 0 && (
          <select
            aria-label={`Kind of ${label}`}
            value={variant}
            onChange={({ currentTarget }) => pick(currentTarget.selectedIndex)}
          >
            {variants.map((option, index) => (
              <option key={index} value={index}>
                {variantLabel(option)}
              </option>
            ))}
          </select>
        )}
      </div>
      {nested ? hint : <Input key={variant} {...{ shape, name, value, onChange, aria }} />}
      {shape.kind === "list" && <List {...props} shape={shape} name={name} />}
      {shape.kind === "group" && open && <Group {...props} shape={shape} />}
      {shape.kind === "group" && !open && (
        <Add onClick={() => onChange(withDefaults(shape, new Map()))}>Fill in</Add>
      )}
      <div id={`${id}-notes`} class="form-notes">
        {!open && <Problems problems={problems} path={path} />}
        {!nested && hint}
      </div>
      <div class="form-tools">
        <States shape={shape} value={value} optional={!required && !onRemove} onChange={onChange} />
        {onRemove && <Remove label={label} onClick={onRemove} />}
      </div>
    </div>
  );
}

const undeclared: Shape = { ...anyJson, description: "The tool does not declare this argument." };

/** The problems that none of the given children shows. */
const unclaimed = (problems: Problem[], paths: string[]) =>
  problems.filter((problem) => !paths.some((path) => isWithin(problem, path)));

function Group({ shape, value, onChange, problems, path }: Props<ShapeOf<"group">>) {
  const values = value instanceof Map ? value : new Map<string, Value>();
  const properties = shape.properties();
  const first = Array.from(properties.keys()).filter((name) => shape.required.has(name));
  const names = [...new Set([...first, ...shape.required, ...properties.keys(), ...values.keys()])];
  const labels = labelsOf(properties.keys(), {
    properties: Object.fromEntries(
      Array.from(properties, ([name, { title }]) => [name, { title }]),
    ),
  });
  const set = (name: string, item: Value, changed = pathTo(path, name)) =>
    onChange(new Map(values).set(name, item), changed);
  const remove = (name: string) => onChange(new Map([...values].filter(([key]) => key !== name)));
  const paths = names.map((name) => pathTo(path, name));
  const rest = shape.rest?.();
  return (
    <div class="form-fields">
      <Problems problems={unclaimed(problems, paths)} path={path} />
      {names.map((name) => (
        <Field
          key={name}
          name={name}
          label={labels.get(name) ?? name}
          shape={properties.get(name) ?? rest ?? undeclared}
          required={shape.required.has(name)}
          value={values.get(name)}
          onChange={(item, changed) => set(name, item, changed)}
          onRemove={properties.has(name) ? undefined : () => remove(name)}
          path={pathTo(path, name)}
          problems={problems.filter((problem) => isWithin(problem, pathTo(path, name)))}
        />
      ))}
      {rest && <AddKey onAdd={(name) => set(name, withDefaults(rest, values.get(name)))} />}
    </div>
  );
}

function List(props: Props<ShapeOf<"list">> & { name: string }) {
  const { shape, name, value, onChange, problems, path } = props;
  const items = Array.isArray(value) ? value : [];
  const item = shape.item();
  const paths = items.map((_, index) => pathTo(path, index));
  // Items have no identity, so a removal draws them afresh rather than shift their controls' state.
  const removals = useRef(0);
  return (
    <div class="form-items">
      {Array.isArray(value) && <Problems problems={unclaimed(problems, paths)} path={path} />}
      {items.map((child, index) => (
        <Field
          key={`${removals.current}:${index}`}
          name={name}
          label={`Item ${index + 1}`}
          shape={item}
          value={child}
          onChange={(next, changed = pathTo(path, index)) =>
            onChange(items.with(index, next), changed)
          }
          onRemove={() => {
            removals.current++;
            onChange(items.toSpliced(index, 1));
          }}
          path={pathTo(path, index)}
          problems={problems.filter((problem) => isWithin(problem, pathTo(path, index)))}
        />
      ))}
      <div class="form-key">
        <Add onClick={() => onChange([...items, withDefaults(item, undefined)])}>Add item</Add>
        {Array.isArray(value) && items.length === 0 && <span class="form-hint">Empty list</span>}
      </div>
    </div>
  );
}
