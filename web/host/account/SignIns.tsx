// The user's API tokens and browsers, and the way to end each.
import { KeyRound, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { accountApi, type SignIn } from "../api/account.ts";
import { Section, Table } from "../pages/Page.tsx";
import { signOut } from "../state/me.ts";
import { useAction } from "../ui/async.ts";
import { ChoiceField, CopyField, TextField, textIn } from "../ui/fields.tsx";
import { Badge, Failure } from "../ui/parts.tsx";
import { Sheet } from "../ui/Sheet.tsx";
import { dateTime, worded } from "../ui/wording.ts";
import { t } from "./text.ts";

interface Props {
  items: SignIn[];
  onChange: () => void;
}

const methods = worded<SignIn["method"], string>(() => ({
  token: t("With the start-up token"),
  link: t("With a one-time link"),
  provider: t("With the provider"),
  api: "",
}));

// In the order to try: each browser's User-Agent also names those after it.
const browsers = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const platforms = {
  Android: "Android",
  iPhone: "iPhone",
  iPad: "iPad",
  Windows: "Windows",
  Macintosh: "Mac",
  Linux: "Linux",
};

function deviceOf(agent: string): string {
  const named = (names: Record<string, string>) =>
    Object.entries(names).find(([mark]) => agent.includes(mark))?.[1];
  return [named(browsers), named(platforms)].filter(Boolean).join(" · ") || agent;
}

export function Tokens(props: Props) {
  const [making, setMaking] = useState(false);
  return (
    <Section
      title={t("API tokens")}
      lead={t("A token lets a program call tools as you.")}
      action={
        <button type="button" class="button" onClick={() => setMaking(true)}>
          <Plus size={14} />
          {t("New token")}
        </button>
      }
    >
      <List {...props} />
      {making && <NewToken onMade={props.onChange} onClose={() => setMaking(false)} />}
    </Section>
  );
}

export function Browsers(props: Props) {
  return (
    <Section title={t("Sign-ins")} lead={t("Revoking one signs that browser out at once.")}>
      <List {...props} />
    </Section>
  );
}

function List({ items, onChange }: Props) {
  const { error, run } = useAction();
  const end = ({ id, isCurrent }: SignIn) =>
    run(() => (isCurrent ? signOut() : accountApi.revoke(id).then(onChange)));
  if (items.length === 0) return null;
  return (
    <>
      <Failure error={error} />
      <Table columns={[t("Name"), t("Since"), t("Expires"), t("Action")]}>
        {items.map((item) => (
          <tr key={item.id}>
            <td>
              <span class="clipped" title={item.label}>
                {item.method === "api" ? item.label : deviceOf(item.label)}{" "}
                {item.isCurrent && <Badge label={[t("This browser"), "info"]} />}
              </span>
              <small class="cell-note">{methods[item.method]}</small>
            </td>
            <td class="muted">{dateTime(item.createdAt)}</td>
            <td class="muted">
              <span class="phone-label">{t("Expires")} </span>
              {dateTime(item.expiresAt)}
            </td>
            <td>
              <button type="button" class="button small" onClick={() => end(item)}>
                {item.isCurrent ? t("Sign out") : t("Revoke")}
              </button>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

function NewToken({ onMade, onClose }: { onMade: () => void; onClose: () => void }) {
  const [token, setToken] = useState("");
  const make = async (fields: FormData) => {
    setToken(
      (await accountApi.makeToken(textIn(fields, "name"), Number(fields.get("days")))).token,
    );
    onMade();
  };
  return token ? (
    <Sheet
      key="made"
      icon={KeyRound}
      title={t("Your new token")}
      lead={t("Copy it now. It is not shown again.")}
      onClose={onClose}
    >
      <CopyField label={t("Token")} text={token} autofocus />
    </Sheet>
  ) : (
    <Sheet
      icon={KeyRound}
      title={t("New token")}
      lead={t("It has your roles, and its calls are audited as yours.")}
      action={{ label: t("Make the token"), run: make }}
      onClose={onClose}
    >
      <TextField
        label={t("Name")}
        name="name"
        placeholder={t("What will use it")}
        required
        autofocus
      />
      <ChoiceField
        label={t("Lasts")}
        name="days"
        start="90"
        options={[7, 30, 90, 365].map((count) => [`${count}`, t("{count} days", { count })])}
      />
    </Sheet>
  );
}
