// What a server asks the user in the middle of a call. The host draws it, outside every frame.
import { ExternalLink, MessageCircleQuestionMark } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Fields } from "../../kit/form/Fields.tsx";
import { chatApi } from "../api/chat.ts";
import type { Elicited, Question } from "../api/chat-types.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { useAction } from "../ui/async.ts";
import { Dialog, useArmed } from "../ui/Dialog.tsx";
import { Code, Facts, Failure, Notice } from "../ui/parts.tsx";
import { submitForm } from "../ui/submit.ts";
import { titleOf } from "../ui/wording.ts";
import { formOf } from "./question-form.ts";
import { t } from "./text.ts";

interface Props {
  conversation: OpenConversation;
  question: Extract<Question, { kind: "form" | "url" }>;
}

export function Elicitation({ conversation, question }: Props) {
  const { server } = question;
  const call = conversation.calls.value.get(question.callId);
  const { busy, error, run } = useAction();
  const armed = useArmed();
  const answer = async (elicited: Elicited) => {
    await chatApi.answer(question.id, elicited);
  };
  const cancel = () => run(() => answer({ action: "cancel" }));
  const asked = question.kind === "form" ? byForm(question, answer) : byLink(question, answer);
  const accept = () => armed && run(asked.accept);
  return (
    <Dialog label={asked.title} class="sheet" onEscape={() => asked.hasInput() || cancel()}>
      <header>
        <span class="tile info">{asked.icon}</span>
        <div>
          <h2>{asked.title}</h2>
          <p>{asked.lead}</p>
        </div>
      </header>
      <form
        id="elicitation"
        class="sheet-body"
        onSubmit={(event) => {
          event.preventDefault();
          accept();
        }}
      >
        <Facts facts={{ [t("Server")]: server, [t("Tool")]: call && titleOf(call) }} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
        <p class="elicitation-request" dir="auto" tabIndex={0}>
          {question.message}
        </p>
        {asked.body}
        <Failure error={error} />
      </form>
      <footer>
        <button type="button" class="button ghost" onClick={cancel}>
          {t("Not now")}
        </button>
        <span class="spacer" />
        <button
          type="button"
          class="button"
          onClick={() => run(() => answer({ action: "decline" }))}
        >
          {t("Decline")}
        </button>
        <button type="submit" form="elicitation" class="button primary" disabled={!armed || busy}>
          {asked.button}
        </button>
      </footer>
    </Dialog>
  );
}

/** What differs between the two kinds. */
interface Asked {
  icon: ComponentChildren;
  title: string;
  lead: string;
  body: ComponentChildren;
  button: string;
  /** Escape does not throw away what the user has typed. */
  hasInput: () => boolean;
  accept: () => Promise<void>;
}

type Answer = (elicited: Elicited) => Promise<void>;

function byForm(question: Extract<Question, { kind: "form" }>, answer: Answer): Asked {
  const { server } = question;
  const form = formOf(question);
  return {
    icon: <MessageCircleQuestionMark size={18} />,
    title: t("The server “{server}” has a question", { server }),
    lead: t("Your answer goes to this server. Never enter a password or a key here."),
    body: <Fields form={form} />,
    button: t("Submit"),
    hasInput: () => form.touched,
    accept: () => submitForm(form, (contentJson) => answer({ action: "accept", contentJson })),
  };
}

function byLink(question: Extract<Question, { kind: "url" }>, answer: Answer): Asked {
  const url = URL.canParse(question.url) ? new URL(question.url) : undefined;
  return {
    icon: <ExternalLink size={18} />,
    title: t("The server “{server}” asks you to open a page", { server: question.server }),
    lead: t("Check the address first. Neither Vitrine nor the model sees what you enter there."),
    body: (
      <>
        <Facts facts={{ [t("Site")]: <strong>{url?.host}</strong> }} />
        <Code text={url?.href ?? question.url} />
        {url?.hostname.includes("xn--") && (
          <Notice
            tone="warning"
            title={t("This name has letters that may imitate another site.")}
          />
        )}
        {url?.protocol === "http:" && (
          <Notice tone="warning" title={t("The connection to this site is not encrypted.")} />
        )}
      </>
    ),
    button: t("Open link"),
    hasInput: () => false,
    accept: () => {
      if (!url) throw new Error(t("This address cannot be opened."));
      window.open(url, "_blank", "noopener,noreferrer");
      return answer({ action: "accept" });
    },
  };
}
