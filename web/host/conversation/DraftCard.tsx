import { Play, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { History } from "../../kit/form/controls/CodeEditor.tsx";
import { submitOnControlEnter } from "../../kit/form/controls/focus.ts";
import { Fields } from "../../kit/form/Fields.tsx";
import { Lookup } from "../../kit/form/lookup.ts";
import { IconButton } from "../../kit/IconButton.tsx";
import { isObject, parseJson } from "../../kit/json.ts";
import { NeedsUser } from "../account/ServerAccount.tsx";
import { api } from "../api/client.ts";
import { homeApi } from "../api/home.ts";
import type { Call } from "../api/types.ts";
import { t } from "../approval/text.ts";
import { useLookUp } from "../approval/useLookUp.ts";
import { startAhead } from "../apps/open-view.ts";
import { t as referralText } from "../referrals/text.ts";
import { findServer } from "../state/catalog.ts";
import { rememberContext } from "../state/context.ts";
import type { Draft } from "../state/drafts.ts";
import { place } from "../state/place.ts";
import { useAction } from "../ui/async.ts";
import { Failure } from "../ui/parts.tsx";
import { submitForm } from "../ui/submit.ts";
import { titleOf } from "../ui/wording.ts";
import { CardHeader } from "./CardHeader.tsx";

interface Props {
  draft: Draft;
  /** The id of the conversation to run in. */
  conversation: () => Promise<string>;
  /**
   * Whether the user opened it here, so that it takes the keyboard and reads its preload. A form
   * that a link filled in does neither: a link alone runs nothing.
   */
  focus: boolean;
  onStarted: (call: Call) => void;
  onDiscard?: () => void;
  /** Starts the call, where that is not done with `api.run`. */
  run?: (conversation: string, argumentsJson: string) => Promise<Call>;
  /** Further buttons, before Run. */
  actions?: ComponentChildren;
}

const notes = {
  read: "Reads data and changes nothing.",
  write: "May change data.",
  unmarked: "Does not say what it does.",
  destructive: "May delete or overwrite data. You will be asked to confirm.",
} as const;

export function DraftCard({ draft: { tool, form, repeats }, focus, ...props }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const { busy, error, run } = useAction();
  const lookUp = useLookUp(tool.server, props.conversation);
  useEffect(() => {
    const first = element.current?.querySelector<HTMLElement>(
      "input, select, textarea, .form-area, .form-add, [type=submit]",
    );
    if (focus) first?.focus({ preventScroll: true });
  }, [focus]);

  const start = async (argumentsJson: string) => {
    const request = { server: tool.server, tool: tool.name, argumentsJson, repeats };
    const id = await props.conversation();
    const call = await (props.run ? props.run(id, argumentsJson) : api.run(id, request));
    await startAhead(call, element.current?.clientWidth ?? 0);
    props.onStarted(call);
    const args = parseJson(argumentsJson);
    // The call has started, and all that a failure here costs is typing the value again.
    if (isObject(args)) await rememberContext(tool.server, args).catch(() => {});
  };
  const history = (name: string) => homeApi.history(tool.server, place.peek(), name);
  return (
    <>
      <NeedsUser server={findServer(tool.server)} />
      <form
        ref={element}
        class="card draft"
        aria-label={titleOf(tool)}
        onSubmit={(event) => {
          event.preventDefault();
          run(() => submitForm(form, start));
        }}
        onKeyDown={submitOnControlEnter}
      >
        <CardHeader about={tool} detail={<code>{tool.name}</code>}>
          {props.onDiscard && (
            <IconButton icon={X} label={t("Discard")} onClick={props.onDiscard} />
          )}
        </CardHeader>
        <div class="card-section">
          {tool.description && <p class="draft-about">{tool.description}</p>}
          <Lookup.Provider value={lookUp}>
            <History.Provider value={history}>
              <Fields form={form} passive={!focus} />
            </History.Provider>
          </Lookup.Provider>
        </div>
        <footer>
          <Failure error={error} />
          <span class="spacer muted">
            {t(notes[tool.effect])}{" "}
            {tool.confirms && tool.effect !== "destructive" && t("You will be asked to confirm.")}
            {tool.approverRole &&
              ` ${referralText("It also needs a second person, with the role {role}.", { role: tool.approverRole })}`}
          </span>
          {props.actions}
          <button type="submit" class="button primary" aria-disabled={busy}>
            <Play size={14} />
            {t("Run")}
          </button>
        </footer>
      </form>
    </>
  );
}
