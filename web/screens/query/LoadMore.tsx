import { maxRows } from "../table/model/dataset.ts";
import { rowCount } from "./loaded.ts";
import type { Runner } from "./runner.ts";
import { t } from "./text.ts";

export const canLoadMore = ({ canRun, loaded }: Runner) =>
  canRun && loaded.value.next !== undefined && rowCount(loaded.value) < maxRows;

/** The buttons that load a query's further pages, while there are any. */
export function LoadMore({ runner }: { runner: Runner }) {
  const task = runner.task.value;
  const failure = runner.failure.value;
  if (!canLoadMore(runner)) {
    const isFull = runner.canRun && runner.loaded.value.next !== undefined;
    const limit = "A table holds {limit} rows. Narrow the conditions to see the rest.";
    return isFull ? <span role="note">{t(limit, { limit: maxRows })}</span> : null;
  }

  async function load(own: "more" | "all", button: HTMLElement) {
    if (task === own) return runner.stop();
    if (task) return;
    const table = button.closest(".table");
    await runner.load(own);
    // After the last page the button goes, and the keyboard must not be left nowhere.
    if (
      !canLoadMore(runner) &&
      [button, document.body].includes(document.activeElement as HTMLElement)
    ) {
      if (document.hasFocus()) table?.querySelector("table")?.focus({ preventScroll: true });
    }
  }
  return (
    <>
      {(["more", "all"] as const).map((own) => (
        <button
          key={own}
          type="button"
          class="button small"
          aria-disabled={task !== undefined && task !== own}
          onClick={({ currentTarget }) => load(own, currentTarget)}
        >
          {task === own && <span class="query-spinner" />}
          {t(task === own ? "Stop" : own === "more" ? "Load more" : "Load all")}
        </button>
      ))}
      {failure && failure.task !== "run" && (
        <p role="alert">{t("Could not load more rows. {cause}", failure)}</p>
      )}
    </>
  );
}
