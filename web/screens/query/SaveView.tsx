import { Bookmark, Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { causeOf } from "../../kit/cause.ts";
import { fromPlain, isObject, type JsonObject, stringifyJson } from "../../kit/json.ts";
import { dayIn } from "../../kit/relative-dates.ts";
import { useHost } from "../app/host.ts";
import { PopoverButton } from "../table/controls/Popover.tsx";
import { DateChoices } from "./DateChoices.tsx";
import { withRelative } from "./dates.ts";
import type { QueryState } from "./state.ts";
import { t } from "./text.ts";
import { conditionsOf, type Tool } from "./tool.ts";

interface Props {
  state: QueryState;
  /** The view was saved. `text` says so. */
  onSaved(text: string): void;
}

/** Nothing, unless the tool is a read and a Vitrine stands behind the host. */
export function SaveView({ state, onSaved }: Props) {
  const [lastName, setLastName] = useState<string>();
  const { tool, canRun } = state.runner;
  if (!useHost().can.value.saveView || !canRun || !tool) return null;
  return (
    <PopoverButton label={t("Save view")} icon={Bookmark}>
      {(close) => (
        <SaveForm
          {...{ state, tool }}
          suggested={lastName ?? tool.title}
          onSaved={(name, replaced) => {
            setLastName(name);
            onSaved(t(replaced ? "Replaced the view “{name}”." : "Saved as “{name}”.", { name }));
            close();
          }}
        />
      )}
    </PopoverButton>
  );
}

interface FormProps {
  state: QueryState;
  tool: Tool;
  suggested: string;
  onSaved(name: string, replaced: boolean): void;
}

function SaveForm({ state, tool, suggested, onSaved }: FormProps) {
  const host = useHost();
  const [name, setName] = useState(suggested);
  const [relative, setRelative] = useState(state.relative.peek());
  const [isSaving, setSaving] = useState(false);
  const [failure, setFailure] = useState("");
  const today = dayIn(host.timeZone.value)(new Date());
  const given = state.runner.fromStart(state.runner.loaded.value.args);
  const args = withRelative(given, relative, today);

  async function save() {
    if (isSaving) return;
    if (name.trim() === "") return setFailure(t("Give the view a name."));
    setSaving(true);
    setFailure("");
    try {
      const view = { name: name.trim(), tool: tool.name, argumentsJson: stringifyJson(args) };
      const request = fromPlain({ ...view, relative, layout: state.layout() }) as JsonObject;
      const answer = await host.lookup("vitrine/save_view", request);
      onSaved(view.name, isObject(answer) && answer.get("replaced") === true);
      void state.runWith(args, relative);
    } catch (error) {
      setFailure(t("The view was not saved. {cause}", { cause: causeOf(error) }));
    } finally {
      setSaving(false);
    }
  }

  const conditions = conditionsOf(tool, args).map(
    ({ label, text }) => `${label}: ${text.slice(0, 60)}`,
  );
  return (
    <section class="table-fields">
      <label>
        {t("Name")}
        <input
          type="text"
          maxLength={100}
          autocomplete="off"
          value={name}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && event.keyCode !== 229 && save()}
        />
      </label>
      <DateChoices {...{ tool, today, relative }} args={given} onChange={setRelative} />
      <div>
        {(conditions.length > 0 ? conditions : [t("No conditions")]).map((text) => (
          <p key={text}>{text}</p>
        ))}
      </div>
      {state.isEdited.value && (
        <p role="note">
          {t("These are the conditions of the last run. Run first to save your changes.")}
        </p>
      )}
      {failure && <p role="alert">{failure}</p>}
      <button type="button" class="button small primary" aria-disabled={isSaving} onClick={save}>
        <Check size={14} aria-hidden="true" />
        {t("Save")}
      </button>
    </section>
  );
}
