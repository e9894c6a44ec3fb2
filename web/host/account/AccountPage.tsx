import { useState } from "preact/hooks";
import { accountApi, type Me } from "../api/account.ts";
import { query } from "../api/http.ts";
import { Page, Section } from "../pages/Page.tsx";
import { Permissions } from "../pages/Permissions.tsx";
import { me } from "../state/me.ts";
import { place } from "../state/place.ts";
import { useLoaded } from "../ui/async.ts";
import { ChoiceField, CopyField } from "../ui/fields.tsx";
import { Facts, Failure } from "../ui/parts.tsx";
import { Browsers, Tokens } from "./SignIns.tsx";
import { t } from "./text.ts";

export function AccountPage() {
  const [changes, setChanges] = useState(0);
  const { value, error } = useLoaded(accountApi.signIns, changes);
  const user = me.value;
  const onChange = () => setChanges((count) => count + 1);
  return (
    <Page title={t("Account")} lead={t("Who you are to Vitrine, and what acts in your name.")}>
      {user && (
        <>
          <div class="panel">
            <Facts
              facts={{
                [t("Name")]: user.name !== user.id && user.name,
                [t("User")]: user.id,
                [t("Email")]: user.email !== user.id && user.email,
                [t("Roles")]: user.roles.join(", ") || t("None"),
              }}
            />
          </div>
          <Endpoint user={user} />
        </>
      )}
      <Failure error={error} />
      {value && (
        <>
          <Tokens
            items={value.signIns.filter(({ method }) => method === "api")}
            onChange={onChange}
          />
          <Browsers
            items={value.signIns.filter(({ method }) => method !== "api")}
            onChange={onChange}
          />
        </>
      )}
      <Permissions />
    </Page>
  );
}

function Endpoint({ user }: { user: Me }) {
  const [where, setWhere] = useState(place.peek());
  const choice = (part: "profile" | "system", label: string, offered: Me["profiles"]) =>
    offered.length > 1 && (
      <ChoiceField
        label={label}
        name={part}
        start={where[part]}
        options={offered.map(({ name, title }) => [name, title || name])}
        onChange={(name) => setWhere({ ...where, [part]: name })}
      />
    );
  return (
    <Section
      title={t("Use Vitrine from another program")}
      lead={t(
        "Add this address to any MCP host. If the host does not offer to sign in, give it an API token as its bearer token.",
      )}
    >
      <div class="panel field-grid">
        {choice("profile", t("Profile"), user.profiles)}
        {choice("system", t("System"), user.systems)}
        <CopyField label={t("MCP address")} text={user.mcpUrl + query(where)} />
      </div>
    </Section>
  );
}
