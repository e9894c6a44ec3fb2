import { Bookmark, FolderOpen } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { causeOf } from "../../kit/cause.ts";
import { toPlain } from "../../kit/json.ts";
import { dayIn } from "../../kit/relative-dates.ts";
import { useHost } from "../app/host.ts";
import { Item, PopoverButton } from "../table/controls/Popover.tsx";
import type { QueryState, SavedView } from "./state.ts";
import { t } from "./text.ts";

/** Lists and runs this tool's saved views, in a host that has no sidebar of Vitrine's for them. */
export function SavedViews({ state }: { state: QueryState }) {
  const { tool, canRun } = state.runner;
  if (!useHost().can.value.listViews || !canRun || !tool) return null;
  return (
    <PopoverButton label={t("Saved views")} icon={FolderOpen}>
      {(close) => (
        <List
          tool={tool.name}
          onPick={(view) => {
            close();
            void state.open(view);
          }}
        />
      )}
    </PopoverButton>
  );
}

function List({ tool, onPick }: { tool: string; onPick(view: SavedView): void }) {
  const host = useHost();
  const [{ views, cause }, setAnswer] = useState<{ views?: SavedView[]; cause?: string }>({});
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    const today = dayIn(host.timeZone.peek())(new Date());
    host.lookup("vitrine/list_views", new Map(Object.entries({ tool, today }))).then(
      (data) => setAnswer(toPlain(data) as { views: SavedView[] }),
      (error) => setAnswer({ cause: causeOf(error) }),
    );
  }, [tool]);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), [views]);

  if (views?.length) {
    return (
      <section ref={list}>
        {views.map((view) => (
          <Item key={view.name} icon={Bookmark} onClick={() => onPick(view)}>
            {view.name}
          </Item>
        ))}
      </section>
    );
  }
  return (
    <section class="table-fields">
      {cause === undefined ? (
        <p role="status">{t(views ? "This tool has no saved views yet." : "Loading…")}</p>
      ) : (
        <p role="alert">{t("Could not list the saved views. {cause}", { cause })}</p>
      )}
    </section>
  );
}
