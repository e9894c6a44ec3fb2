import { FormState } from "../../kit/form/state.ts";
import { isObject, type Json, parseJson, stringifyJson } from "../../kit/json.ts";

/** An answer that is half typed outlasts an approval that comes between, or a visit elsewhere. */
const forms = new Map<string, FormState>();

export function formOf({ id, schemaJson }: { id: string; schemaJson: string }): FormState {
  const form = forms.get(id) ?? FormState.open(withTitledChoices(schemaJson));
  forms.set(id, form);
  return form;
}

/** Older servers label an `enum` with `enumNames`, which JSON Schema says with `oneOf`. */
function withTitledChoices(schemaJson: string): string {
  const schema = parseJson(schemaJson);
  const properties = isObject(schema) && schema.get("properties");
  for (const field of isObject(properties) ? properties.values() : []) {
    if (!isObject(field)) continue;
    const [values, names] = [field.get("enum"), field.get("enumNames")];
    if (!Array.isArray(values) || !Array.isArray(names)) continue;
    const titled = (value: Json, index: number) =>
      new Map<string, Json>().set("const", value).set("title", names[index] ?? value);
    field.set("oneOf", values.map(titled)).delete("enum");
  }
  return stringifyJson(schema);
}
