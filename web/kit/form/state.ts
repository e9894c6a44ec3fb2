import { signal } from "@preact/signals";
import { parseJson } from "../json.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { type Problem, toArguments, type Value } from "./value.ts";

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

  readonly change = (value: Value) => {
    this.touched = true;
    this.value.value = value;
  };

  /** The arguments as JSON. Undefined, with `problems` set, when they cannot be written. */
  submit(): string | undefined {
    const { json, problems } = toArguments(this.value.value);
    this.problems.value = problems;
    return problems.length === 0 ? json : undefined;
  }
}
