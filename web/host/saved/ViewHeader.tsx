import { Check, Link, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { type SavedView, savedViewApi } from "../api/saved-views.ts";
import { navigate } from "../state/navigation.ts";
import { savedViewLink } from "../state/route.ts";
import { useAction } from "../ui/async.ts";
import { ConfirmDeletion } from "../ui/ConfirmDeletion.tsx";
import { Failure } from "../ui/parts.tsx";
import { dateTime } from "../ui/wording.ts";
import { t } from "./text.ts";

export function ViewHeader({ view }: { view: SavedView }) {
  const [copied, setCopied] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const { error, run } = useAction();
  const copy = async () => {
    await navigator.clipboard.writeText(location.origin + savedViewLink(view.id));
    setCopied(true);
  };
  const remove = async () => {
    await savedViewApi.remove(view.id);
    navigate("/", "replaceState");
  };
  return (
    <>
      <header class="saved-header">
        <div class="spacer">
          <h1>{view.name}</h1>
          <p class="muted">{t("View saved on {time}", { time: dateTime(view.updatedAt) })}</p>
        </div>
        {/* A browser has no clipboard for a page that came over plain HTTP from another machine. */}
        {isSecureContext && (
          <button type="button" class="button" onClick={() => run(copy)}>
            {copied ? <Check size={14} /> : <Link size={14} />}
            <span aria-live="polite">{copied ? t("Link copied") : t("Copy link")}</span>
          </button>
        )}
        <button type="button" class="button" onClick={() => setDeleting(true)}>
          <Trash2 size={14} />
          {t("Delete")}
        </button>
      </header>
      <Failure error={error} />
      {deleting && (
        <ConfirmDeletion
          name={view.name}
          consequence={t("Its link will stop working. The conversations that it started are kept.")}
          button={t("Delete the view")}
          onDelete={remove}
          onKeep={() => setDeleting(false)}
        />
      )}
    </>
  );
}
