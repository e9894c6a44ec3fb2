// `/run/SERVER/TOOL?args=JSON`: a form that starts a new conversation. It never runs by itself.

import { SearchX, ServerCrash } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { causeOf } from "../../kit/cause.ts";
import { isObject, type JsonObject, parseJson } from "../../kit/json.ts";
import { NeedsUser } from "../account/ServerAccount.tsx";
import { catalog, findServer, findTool, isBroken } from "../state/catalog.ts";
import { addDraft, Draft, drafts, removeDraft } from "../state/drafts.ts";
import { navigate, openedHere, route } from "../state/navigation.ts";
import { conversationOnDemand, isShutOut } from "../state/place.ts";
import { conversationLink, type Route, toolLink } from "../state/route.ts";
import { Code, Empty, Notice, Spinner } from "../ui/parts.tsx";
import { DraftCard } from "./DraftCard.tsx";
import { Feed } from "./Feed.tsx";
import { t } from "./text.ts";

type Link = Extract<Route, { page: "run" }>;

function readArguments(text: string | null): { args?: JsonObject; error?: string } {
  try {
    const args = parseJson(text ?? "{}");
    return isObject(args) ? { args } : { error: t("They must be a JSON object.") };
  } catch (error) {
    return { error: t("They are not valid JSON: {cause}", { cause: causeOf(error) }) };
  }
}

/** What was typed into the form stays when the user picks another profile or system. */
export const linkKey = ({ server, tool, args }: Link) => JSON.stringify([server, tool, args]);

export function RunPage({ link }: { link: Link }) {
  const place = linkKey(link);
  const { args, error } = readArguments(link.args);
  const tool = findTool(link.server, link.tool);
  const draft = drafts.value.find((draft) => draft.place === place);
  const conversation = useMemo(conversationOnDemand, []);
  const known = tool !== undefined;
  useEffect(() => {
    if (tool && args && !draft) addDraft(new Draft(tool, place, args));
  }, [known]);

  return (
    <Feed>
      <h1 class="visually-hidden">{t("New conversation")}</h1>
      {error && (
        <Notice tone="danger" title={t("The arguments in this link cannot be read.")}>
          <p>{error}</p>
          <Code text={link.args ?? ""} />
          <a href={toolLink({ server: link.server, name: link.tool })}>{t("Open an empty form")}</a>
        </Notice>
      )}
      {!tool && !draft && !isShutOut.value && <Unavailable {...link} />}
      {draft && (
        <DraftCard
          draft={draft}
          focus={openedHere()}
          conversation={conversation}
          onDiscard={() => {
            navigate("/");
            removeDraft(draft);
          }}
          onStarted={({ conversationId }) => {
            if (route.value === link) navigate(conversationLink(conversationId), "replaceState");
            removeDraft(draft);
          }}
        />
      )}
    </Feed>
  );
}

function Unavailable({ server: name, tool }: Link) {
  const server = findServer(name);
  if (!catalog.value || server?.state === "starting") {
    return (
      <div class="empty" role="status">
        <Spinner />
        {server && <p>{t("Waiting for {name} to start…", { name })}</p>}
      </div>
    );
  }
  if (server?.account?.needed) return <NeedsUser server={server} />;
  const servers = <a href="/servers">{t("See the servers")}</a>;
  if (server && isBroken(server)) {
    return (
      <Empty icon={ServerCrash} title={t("The server “{name}” is not running", { name })}>
        <p>{server.cause}</p>
        {servers}
      </Empty>
    );
  }
  return server ? (
    <Empty icon={SearchX} title={t("The server “{name}” has no tool “{tool}”", { name, tool })}>
      <p>{t("It may have been renamed, or be meant for the server's own app alone.")}</p>
      <a href="/">{t("See all tools")}</a>
    </Empty>
  ) : (
    <Empty icon={SearchX} title={t("There is no server named “{name}”", { name })}>
      <p>{t("A link names a server as the config file does.")}</p>
      {servers}
    </Empty>
  );
}
