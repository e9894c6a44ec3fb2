// `vitrine:form`: the form of the built-in screens, in an author's own page.
import { FormState } from "../kit/form/state.ts";
import { fromPlain, isObject, type JsonObject, survivesDoubles, toPlain } from "../kit/json.ts";
import { toolResultOf } from "../kit/result/tool-result.ts";
import { type Host, HostContext } from "../screens/app/host.ts";
import { t } from "../screens/app/text.ts";
import { ToolForm } from "../screens/form/ToolForm.tsx";
import { draw, type Regional } from "./draw.tsx";
import { offer } from "./offer.ts";

interface Options extends Regional {
  values?: object;
  /** What it throws, or a result with `isError` that it returns, is shown in the form. */
  onSubmit?(values: unknown): unknown;
}

/** Given an element that has a form already, it starts afresh. */
function form(target: unknown, schema: { title?: string }, options: Options = {}) {
  const initial = fromPlain(options.values);
  // All that a form asks of its host, where no field has a value help.
  const author: Pick<Host, "submit"> = {
    async submit(_name: string, values: JsonObject) {
      if (!survivesDoubles(values)) {
        throw new Error(t("An argument is a number that this host would round."));
      }
      return toolResultOf(await options.onSubmit?.(toPlain(values)));
    },
  };
  const inputSchemaJson = JSON.stringify(schema);
  const state = FormState.open(inputSchemaJson, isObject(initial) ? initial : undefined);
  draw(target, options, () => (
    <HostContext.Provider key={Symbol()} value={author as Host}>
      <ToolForm
        tool={{ name: "", title: schema.title ?? "", effect: "write", inputSchemaJson }}
        form={state}
        onDone={() => {}}
      />
    </HostContext.Provider>
  ));
}

offer({ form });
