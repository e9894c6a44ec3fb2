import { SearchX } from "lucide-preact";
import { Prompts } from "../approval/Prompts.tsx";
import type { OpenConversation } from "../state/conversation.ts";
import { drafts, removeDraft } from "../state/drafts.ts";
import { Empty } from "../ui/parts.tsx";
import { CallCard } from "./CallCard.tsx";
import { DraftCard } from "./DraftCard.tsx";
import { Feed } from "./Feed.tsx";

export function ConversationPage({ conversation }: { conversation: OpenConversation }) {
  const cards = conversation.cards.value;
  const forms = drafts.value.filter(({ place }) => place === conversation.id);
  return (
    <>
      <Feed newest={forms.at(-1)?.key ?? cards.at(-1)?.id}>
        {conversation.status.value === "missing" && (
          <Empty icon={SearchX} title="There is no such conversation">
            <p>The link may be for another Vitrine, or for another data folder.</p>
          </Empty>
        )}
        {cards.map((call) => (
          <CallCard key={call.id} conversation={conversation} call={call} />
        ))}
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
      <Prompts conversation={conversation} />
    </>
  );
}
