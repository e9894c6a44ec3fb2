import { useEffect, useRef, useState } from "preact/hooks";
import type { Call } from "../api/types.ts";
import { PlainResult } from "../conversation/Results.tsx";
import { catalog, findServer } from "../state/catalog.ts";
import type { OpenConversation } from "../state/conversation.ts";
import { Notice, Spinner } from "../ui/parts.tsx";
import { Mount } from "./mount.ts";
import "./frame.css";

interface Props {
  conversation: OpenConversation;
  call: Call;
  /** While false, the app is torn down. This component must stay until that is over. */
  wanted: boolean;
}

/** A card's app or built-in screen, or the plain result where that cannot be had. */
export function AppFrame({ conversation, call, wanted }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [ready, setReady] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [seen, setSeen] = useState(false);
  const live = wanted && failure === undefined;
  const serverState = findServer(call.server)?.state;
  const serverIsReady = serverState === "ready";
  const mustWait = call.hasApp && (!catalog.value || serverState === "starting");

  // An app comes from its server, so one that failed gets another try when that is back.
  useEffect(() => {
    if (serverIsReady) setFailure(undefined);
  }, [serverIsReady]);

  // A long conversation starts its apps as they come near, not all at once.
  useEffect(() => {
    const element = container.current;
    if (!element || !live || seen || mustWait) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
      { root: element.closest(".scroller"), rootMargin: "150% 0px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [live, seen, mustWait]);

  useEffect(() => {
    if (!container.current || !live || !seen) return;
    const mount = new Mount(container.current, conversation, call, {
      onReady: () => setReady(true),
      onFailure: setFailure,
    });
    return () => {
      setReady(false);
      mount.close();
    };
  }, [live, seen, conversation, call.id]);

  return (
    <>
      <div class="app-frame" hidden={!live} aria-busy={!ready}>
        <div
          ref={container}
          class={ready ? undefined : call.hasApp ? "reserved" : "reserved low"}
        />
        {live && !ready && <Spinner />}
      </div>
      {wanted && failure !== undefined && (
        <div class="card-section">
          <Notice tone="warning" title="This tool's screen could not be shown.">
            <p>{failure}</p>
            <button type="button" class="button small" onClick={() => setFailure(undefined)}>
              Load it again
            </button>
          </Notice>
          {call.state === "done" && <PlainResult call={call} />}
        </div>
      )}
    </>
  );
}
