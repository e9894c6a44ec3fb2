// What a server that acts as the user needs from them.
import { KeyRound, Plug } from "lucide-preact";
import { useState } from "preact/hooks";
import { accountApi } from "../api/account.ts";
import type { ServerAccount, ServerHealth } from "../api/types.ts";
import { refreshCatalog } from "../state/catalog.ts";
import { place } from "../state/place.ts";
import { useAction } from "../ui/async.ts";
import { TextField, textIn } from "../ui/fields.tsx";
import { Badge, Failure, Notice } from "../ui/parts.tsx";
import { Sheet } from "../ui/Sheet.tsx";
import { connect } from "./oauth.ts";
import { t } from "./text.ts";

const lacksSecret = ({ secrets }: ServerAccount) => secrets.some(({ isSet }) => !isSet);

/** Nothing unless the server waits for the user. */
export function NeedsUser({ server }: { server?: ServerHealth }) {
  const [entering, setEntering] = useState(false);
  const account = server?.account;
  if (!server || !account?.needed) return null;
  const { name } = server;
  const title =
    lacksSecret(account) || !account.oauth
      ? t("{name} needs your credentials.", { name })
      : account.isConnected
        ? t("{name} needs you to connect again, to allow more.", { name })
        : t("Connect your account to use {name}.", { name });
  return (
    <>
      <Notice tone="info" title={title}>
        <p>{t("Its tools run as you, with your own rights.")}</p>
        <Actions name={name} account={account} onEnter={() => setEntering(true)} />
      </Notice>
      {entering && <Secrets name={name} account={account} onClose={() => setEntering(false)} />}
    </>
  );
}

/** For the Servers page, where the user can also disconnect. */
export function AccountOnServer({ server }: { server: ServerHealth }) {
  const { name, account } = server;
  const [entering, setEntering] = useState(false);
  const { error, run } = useAction();
  if (!account) return null;
  const holdsAny = account.isConnected || account.secrets.some(({ isSet }) => isSet);
  const disconnect = () =>
    run(() => accountApi.disconnect(name, place.peek()).then(refreshCatalog));
  return (
    <>
      <NeedsUser server={server} />
      <Failure error={error} />
      <div class="button-row">
        {holdsAny && !account.needed && <Badge label={[t("Acts as you"), "success"]} />}
        {!account.needed && (
          <Actions name={name} account={account} onEnter={() => setEntering(true)} />
        )}
        {holdsAny && (
          <button type="button" class="button small" onClick={disconnect}>
            {t("Disconnect")}
          </button>
        )}
      </div>
      {entering && <Secrets name={name} account={account} onClose={() => setEntering(false)} />}
    </>
  );
}

function Actions({
  name,
  account,
  onEnter,
}: {
  name: string;
  account: ServerAccount;
  onEnter: () => void;
}) {
  const { error, run } = useAction();
  const look = account.needed ? "button small primary" : "button small";
  return (
    <div class="button-row">
      {account.oauth && (account.needed || !account.isConnected) && (
        <button type="button" class={look} onClick={() => run(() => connect(name, place.peek()))}>
          <Plug size={14} />
          {t("Connect")}
        </button>
      )}
      {account.secrets.length > 0 && (
        <button type="button" class={look} onClick={onEnter}>
          <KeyRound size={14} />
          {lacksSecret(account) ? t("Enter credentials") : t("Change credentials")}
        </button>
      )}
      <Failure error={error} />
    </div>
  );
}

function Secrets({
  name,
  account,
  onClose,
}: {
  name: string;
  account: ServerAccount;
  onClose: () => void;
}) {
  const save = async (fields: FormData) => {
    const given = account.secrets.map((secret) => [secret.name, textIn(fields, secret.name)]);
    await accountApi.setSecrets(
      name,
      place.peek(),
      Object.fromEntries(given.filter(([, value]) => value)),
    );
    await refreshCatalog();
    onClose();
  };
  return (
    <Sheet
      icon={KeyRound}
      title={t("Your credentials for {name}", { name })}
      lead={t("They are stored encrypted, used for your calls alone, and never shown again.")}
      action={{ label: t("Save"), run: save }}
      onClose={onClose}
    >
      {account.secrets.map((secret, index) => (
        <TextField
          key={secret.name}
          type="password"
          label={secret.name}
          name={secret.name}
          autofocus={index === 0}
          required={!secret.isSet}
          placeholder={secret.isSet ? t("Leave empty to keep it") : undefined}
        />
      ))}
    </Sheet>
  );
}
