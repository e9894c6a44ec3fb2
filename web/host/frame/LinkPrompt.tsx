import { ExternalLink } from "lucide-preact";
import type { OpenConversation } from "../state/conversation.ts";
import { Dialog, useArmed } from "../ui/Dialog.tsx";
import type { LinkRequest } from "./links.ts";

interface Props {
  conversation: OpenConversation;
  request: LinkRequest;
}

export function LinkPrompt({ conversation, request: { url, card, answer } }: Props) {
  const armed = useArmed();
  const open = () => {
    window.open(url, "_blank", "noopener,noreferrer");
    answer(true);
  };
  const closeApp = () => {
    conversation.setCollapsed(card, true);
    answer(false);
  };
  return (
    <Dialog label="Open a link" class="sheet" onEscape={() => answer(false)}>
      <header>
        <span class="tile info">
          <ExternalLink size={18} />
        </span>
        <div>
          <h2>Open {url.host || "your mail program"}?</h2>
          <p>
            An app of <strong>{conversation.calls.value.get(card)?.server}</strong> asks to open
            this address.
          </p>
        </div>
      </header>
      <div class="sheet-body">
        <pre class="code">{url.href}</pre>
      </div>
      <footer>
        <button type="button" class="button ghost" onClick={closeApp}>
          Close app
        </button>
        <span class="spacer" />
        <button type="button" class="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button type="button" class="button primary" disabled={!armed} onClick={open}>
          Open link
        </button>
      </footer>
    </Dialog>
  );
}
