import { useLayoutEffect, useState } from "preact/hooks";
import { Changes } from "../../decide/Changes.tsx";
import type { ShapeOf } from "../shape.ts";
import type { FormState } from "../state.ts";
import { t } from "../text.ts";
import { changesBetween } from "./changes.ts";
import { requestOf } from "./current.ts";
import { useCurrent } from "./useCurrent.tsx";

interface Props {
  form: FormState;
  shape: ShapeOf<"group">;
  /** Whether the record is read only once the user has asked for it, or has typed. */
  passive: boolean;
}

/** The foot of a form with a preload: it reads the record, and lists what would change. */
export function Edit({ form, shape, passive }: Props) {
  const value = form.value.value;
  const [asked, setAsked] = useState(false);
  const waits = passive && !asked && !form.touched;
  const { current, note } = useCurrent(waits ? undefined : shape, value);
  useLayoutEffect(() => form.preloaded(current), [form, current]);

  if (waits && requestOf(shape, value)) {
    return (
      <button type="button" class="button small form-add" onClick={() => setAsked(true)}>
        {t("Load the current values")}
      </button>
    );
  }
  const before = form.current.value;
  return (
    <>
      {note}
      {!!before?.size && (
        <Changes
          changes={changesBetween(shape, before, value)}
          onUndo={(name) => form.revert(name)}
        />
      )}
    </>
  );
}
