import { signal } from "@preact/signals";
import { parseJson } from "../json.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { isWithin, type Problem, toArguments, type Value } from "./value.ts";

/** A form's content. It lives outside the components, so that it outlasts a change of page. */
export class FormState {
  readonly shape: Shape;
  readonly value;
  readonly problems = signal<Problem[]>([]);
  /** Whether the user has changed anything. */
  touched = false;

  constructor(schemaJson: string, initial: (shape: Shape) => Value) {
    this.shape = shapeOf(parseJson(schemaJson));
    this.value = signal(initial(this.shape));
  }

  /** Also withdraws the problems of the field at the path `changed`. */
  readonly change = (value: Value, changed = "") => {
    this.touched = true;
    this.value.value = value;
    this.problems.value = this.problems.value.filter((problem) => !isWithin(problem, changed));
  };

  /** The arguments as JSON. Undefined, with `problems` set, when they cannot be written. */
  submit(): string | undefined {
    const { json, problems } = toArguments(this.value.value);
    this.problems.value = problems;
    return problems.length === 0 ? json : undefined;
  }
}
