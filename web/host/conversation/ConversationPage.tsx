import { SearchX } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { Prompts } from "../approval/Prompts.tsx";
import { CallCard } from "../cards/CallCard.tsx";
import { leaveFullscreen } from "../cards/stage.ts";
import { conversations } from "../state/catalog.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { drafts, removeDraft } from "../state/drafts.ts";
import { Empty } from "../ui/parts.tsx";
import { AppMessage, MessageAlert } from "./AppMessage.tsx";
import { DraftCard } from "./DraftCard.tsx";
import { Feed } from "./Feed.tsx";
import { t } from "./text.ts";
import { timeline } from "./timeline.ts";

export function ConversationPage({ conversation }: { conversation: OpenConversation }) {
  const cards = conversation.cards.value;
  const forms = drafts.value.filter(({ place }) => place === conversation.id);
  const newestForm = forms.at(-1)?.key;
  const title = conversations.value.find(({ id }) => id === conversation.id)?.title;
  useLayoutEffect(() => {
    if (newestForm) leaveFullscreen();
  }, [newestForm]);
  return (
    <>
      <Feed newest={newestForm ?? cards.at(-1)?.id}>
        <h1 class="visually-hidden">{title || t("Conversation")}</h1>
        {conversation.status.value === "missing" && (
          <Empty icon={SearchX} title={t("There is no such conversation")}>
            <p>{t("The link may be for another Vitrine, or for another data folder.")}</p>
          </Empty>
        )}
        {timeline(cards, conversation.chat.messages.value).map((item) =>
          "tool" in item ? (
            <CallCard key={item.id} conversation={conversation} call={item} />
          ) : (
            <AppMessage key={item.id} conversation={conversation} message={item} />
          ),
        )}
        {forms.map((draft) => (
          <DraftCard
            key={draft.key}
            draft={draft}
            focus
            conversation={async () => conversation.id}
            onDiscard={() => removeDraft(draft)}
            onStarted={(call) => {
              conversation.merge(call);
              removeDraft(draft);
            }}
          />
        ))}
      </Feed>
      <MessageAlert conversation={conversation} />
      <Prompts conversation={conversation} />
    </>
  );
}
