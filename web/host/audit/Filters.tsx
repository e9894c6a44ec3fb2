import { useLayoutEffect, useRef } from "preact/hooks";
import { adminApi } from "../api/admin.ts";
import { type AuditFilter, filterNames } from "../api/audit.ts";
import { query } from "../api/http.ts";
import { catalog } from "../state/catalog.ts";
import { navigate } from "../state/navigation.ts";
import { useLoaded } from "../ui/async.ts";
import { ChoiceField, TextField, textIn } from "../ui/fields.tsx";
import { t } from "./text.ts";
import { decisionLabels } from "./wording.ts";

/** A time as a `datetime-local` field holds it, in the user's time zone. */
function asLocal(text = ""): string {
  const time = new Date(text);
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function filterIn(fields: FormData): AuditFilter {
  const filter: AuditFilter = {};
  for (const name of filterNames) {
    const text = textIn(fields, name);
    const isTime = text && (name === "since" || name === "until");
    filter[name] = isTime ? (new Date(text).toJSON() ?? text) : text;
  }
  return filter;
}

export function Filters({ filter, byUser }: { filter: AuditFilter; byUser: boolean }) {
  const form = useRef<HTMLFormElement>(null);
  const users = useLoaded(async () => (byUser ? (await adminApi.users()).users : []), byUser);
  const { servers = [], tools = [] } = catalog.value ?? {};
  // A link or the Back button changes the filter. The fields follow, and the focus stays.
  useLayoutEffect(() => {
    const shown = { ...filter, since: asLocal(filter.since), until: asLocal(filter.until) };
    for (const name of filterNames) {
      Object.assign(form.current?.elements.namedItem(name) ?? {}, { value: shown[name] ?? "" });
    }
  }, [query(filter), byUser]);
  return (
    <form
      ref={form}
      class="panel field-grid"
      aria-label={t("Filter")}
      onSubmit={(event) => {
        event.preventDefault();
        navigate(`/audit${query(filterIn(new FormData(event.currentTarget)))}`);
      }}
    >
      {byUser && (
        <TextField
          label={t("User")}
          name="user"
          suggestions={users.value?.map(({ id }) => id) ?? []}
        />
      )}
      <TextField label={t("Server")} name="server" suggestions={servers.map(({ name }) => name)} />
      <TextField label={t("Tool")} name="tool" suggestions={tools.map(({ name }) => name)} />
      <ChoiceField
        label={t("Decision")}
        name="decision"
        options={[
          ["", t("Any")],
          ...Object.entries(decisionLabels).map(([name, [text]]) => [name, text] as const),
        ]}
      />
      <TextField
        label={t("App")}
        name="app"
        placeholder={t("Template hash")}
        suggestions={servers.flatMap(({ templates }) => Object.values(templates))}
      />
      <TextField label={t("From")} name="since" type="datetime-local" />
      <TextField label={t("Before")} name="until" type="datetime-local" />
      <div class="button-row">
        <button type="submit" class="button primary">
          {t("Apply")}
        </button>
        <button type="reset" class="button ghost" onClick={() => navigate("/audit")}>
          {t("Clear")}
        </button>
      </div>
    </form>
  );
}
