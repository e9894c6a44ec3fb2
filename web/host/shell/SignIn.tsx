import { useState } from "preact/hooks";
import { signIn, signInError } from "../state/session.ts";
import { Failure } from "../ui/parts.tsx";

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
        <h1>Sign in to Vitrine</h1>
        <p class="muted">
          Paste the link that Vitrine printed when it started, after <code>Vitrine ready:</code>
        </p>
        <input
          type="password"
          aria-label="Token or link"
          placeholder="Token or link"
          autocomplete="off"
          required
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <Failure error={signInError.value} />
        <button type="submit" class="button primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
