import { useState } from "preact/hooks";
import { signIn, signInError } from "../state/session.ts";
import { Failure } from "../ui/parts.tsx";
import { LanguageSwitch } from "./LanguageSwitch.tsx";
import { t } from "./text.ts";

export function SignIn() {
  const [text, setText] = useState("");
  return (
    <main class="sign-in">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          signIn(text);
        }}
      >
        <img src="/assets/icon.svg" alt="" width={44} height={44} />
        <h1>{t("Sign in to Vitrine")}</h1>
        <p class="muted">
          {t("Paste the link that Vitrine printed when it started, after “Vitrine ready:”.")}
        </p>
        <input
          type="password"
          aria-label={t("Token or link")}
          placeholder={t("Token or link")}
          autocomplete="off"
          required
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <Failure error={signInError.value} />
        <button type="submit" class="button primary">
          {t("Sign in")}
        </button>
        <LanguageSwitch />
      </form>
    </main>
  );
}
