import { Play, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Fields } from "../../kit/form/Fields.tsx";
import { api } from "../api/client.ts";
import type { Call } from "../api/types.ts";
import type { Draft } from "../state/drafts.ts";
import { useAction } from "../ui/async.ts";
import { Failure, IconButton } from "../ui/parts.tsx";
import { submitForm } from "../ui/submit.ts";
import { titleOf } from "../ui/wording.ts";
import { CardHeader } from "./CardHeader.tsx";

interface Props {
  draft: Draft;
  /** The id of the conversation to run in. */
  conversation: () => Promise<string>;
  /** Whether the form takes the keyboard. One that a link filled in must not: Enter would run it. */
  focus: boolean;
  onStarted: (call: Call) => void;
  onDiscard: () => void;
}

const notes = {
  read: "Reads data and changes nothing.",
  write: "May change data.",
  destructive: "May delete or overwrite data. You will be asked to confirm.",
};

export function DraftCard({ draft: { tool, form }, focus, ...props }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const { busy, error, run } = useAction();
  useEffect(() => {
    const first = element.current?.querySelector<HTMLElement>(
      "input, select, textarea, .form-add, [type=submit]",
    );
    if (focus) first?.focus({ preventScroll: true });
  }, [focus]);

  const start = async (argumentsJson: string) => {
    const request = { server: tool.server, tool: tool.name, argumentsJson };
    props.onStarted(await api.run(await props.conversation(), request));
  };
  return (
    <form
      ref={element}
      class="card draft"
      aria-label={titleOf(tool)}
      onSubmit={(event) => {
        event.preventDefault();
        run(() => submitForm(form, start));
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
    >
      <CardHeader about={tool} detail={<code>{tool.name}</code>}>
        <IconButton icon={X} label="Discard" onClick={props.onDiscard} />
      </CardHeader>
      <div class="card-section">
        {tool.description && <p class="draft-about">{tool.description}</p>}
        <Fields form={form} />
        <Failure error={error} />
      </div>
      <footer>
        <span class="spacer muted">{notes[tool.effect]}</span>
        <button type="submit" class="button primary" aria-disabled={busy}>
          <Play size={14} />
          Run
        </button>
      </footer>
    </form>
  );
}
