// What stands around a control: its label, the buttons for its state, its hint and its problems.
import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Shape } from "./shape.ts";
import type { Problem, Value } from "./value.ts";

interface StatesProps {
  shape: Shape;
  value: Value;
  /** Whether a list or group that is open may be left out again. */
  optional: boolean;
  onChange: (value: Value) => void;
}

/** Reaches the states that typing cannot: empty text, null, and not set. */
export function States({ shape, value, optional, onChange }: StatesProps) {
  const open = Array.isArray(value) || value instanceof Map;
  const offers: [boolean, string, Value][] = [
    [shape.kind === "text" && !shape.format && value !== "" && !value, "Set empty", ""],
    [shape.nullable && value !== null, "Set null", null],
    [value === null || value === "" || (open && optional), "Unset", undefined],
  ];
  return (
    <span class="form-states">
      {offers
        .filter(([offered]) => offered)
        .map(([, text, next]) => (
          <button key={text} type="button" onClick={() => onChange(next)}>
            {text}
          </button>
        ))}
    </span>
  );
}

/** A message is worded to follow a path. Beside its field it stands alone. */
const sentence = (message: string) =>
  message.replace(/^is /, "").replace(/^./, (first) => first.toUpperCase());

export function Problems({ problems, path }: { problems: Problem[]; path: string }) {
  return (
    <>
      {problems.map((problem, index) => (
        <p key={index} class="form-problem" role="alert">
          {problem.path === path
            ? sentence(problem.message)
            : `${problem.path}: ${problem.message}`}
        </p>
      ))}
    </>
  );
}

export function Add({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="button small form-add" onClick={onClick}>
      <Plus size={14} />
      {children}
    </button>
  );
}

export function Remove({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button type="button" class="form-remove" aria-label={`Remove ${label}`} onClick={onClick}>
      <X size={14} />
    </button>
  );
}

/** Asks for the name of a further key. */
export function AddKey({ onAdd }: { onAdd: (name: string) => void }) {
  const [name, setName] = useState("");
  const add = () => {
    if (name) onAdd(name);
    setName("");
  };
  return (
    <div class="form-key">
      <input
        type="text"
        aria-label="Name of a new field"
        placeholder="Name of a new field"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          add();
        }}
      />
      <Add onClick={add}>Add field</Add>
    </div>
  );
}
