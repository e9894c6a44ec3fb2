import { FileDiff } from "lucide-preact";
import { useState } from "preact/hooks";
import { adminApi } from "../api/admin.ts";
import type { Call } from "../api/types.ts";
import type { View } from "../api/view-types.ts";
import { findServer } from "../state/catalog.ts";
import { me } from "../state/me.ts";
import { refreshPins } from "../state/pins.ts";
import { useLoaded } from "../ui/async.ts";
import { Failure, Notice, Spinner } from "../ui/parts.tsx";
import { Sheet } from "../ui/Sheet.tsx";
import { worded } from "../ui/wording.ts";
import { Change } from "./Change.tsx";
import { t } from "./text.ts";

const titles = worded<NonNullable<View["withheld"]> | "definition", string>(() => ({
  changed: t("This tool's app has changed, so a built-in screen is shown instead."),
  unapproved: t("This tool's app is not approved yet, so a built-in screen is shown instead."),
  unlisted: t("This server may not draw its own apps, so a built-in screen is shown instead."),
  definition: t("This tool's definition has changed."),
}));

interface Props {
  call: Call;
  view?: View;
  /** Mounts the card afresh. */
  onReload: () => void;
}

/** Says, outside the frame, that a card's app is withheld or that its tool has changed. */
export function PinNotice({ call, view, onReload }: Props) {
  const [reviewing, setReviewing] = useState(false);
  if (!view || (!view.withheld && view.pinChanges.length === 0)) return null;
  const isOpen = view.pinChanges.length > 0;
  const isServedAgain =
    view.withheld && call.appUri && findServer(call.server)?.templates[call.appUri];
  const reload = () => {
    setReviewing(false);
    onReload();
  };
  return (
    <div class="app-notices">
      <Notice
        tone={view.withheld === "unlisted" ? "plain" : "warning"}
        title={titles[view.withheld ?? "definition"]}
      >
        {isServedAgain ? (
          <button type="button" class="button small" onClick={onReload}>
            {t("It is accepted now. Load the app")}
          </button>
        ) : me.value?.isAdmin ? (
          isOpen && (
            <button type="button" class="button small" onClick={() => setReviewing(true)}>
              {t("Review the change")}
            </button>
          )
        ) : (
          isOpen && <p>{t("An admin can review and accept it.")}</p>
        )}
      </Notice>
      {reviewing && (
        <Review ids={view.pinChanges} onDone={reload} onClose={() => setReviewing(false)} />
      )}
    </div>
  );
}

function Review({
  ids,
  onDone,
  onClose,
}: {
  ids: string[];
  onDone: () => void;
  onClose: () => void;
}) {
  const [failures, setFailures] = useState(0);
  const { value, error } = useLoaded(refreshPins, failures);
  const changes = value?.changes.filter(({ id }) => ids.includes(id));
  const accept = async () => {
    try {
      for (const { id } of changes ?? []) await adminApi.accept(id);
    } catch (cause) {
      setFailures(failures + 1);
      throw cause;
    }
    await refreshPins();
    onDone();
  };
  const isStale = changes?.length === 0;
  return (
    <Sheet
      wide
      icon={FileDiff}
      title={t("Review the change")}
      lead={t("Accept it only if you expected it. It then counts for everyone.")}
      action={{
        label: isStale ? t("Load the card again") : t("Accept"),
        disabled: !changes,
        run: accept,
      }}
      onClose={onClose}
    >
      <Failure error={error} />
      {!changes && !error && <Spinner />}
      {isStale && <p>{t("It was accepted meanwhile, or has changed again.")}</p>}
      {changes
        ?.toSorted((a, b) => b.alerts.length - a.alerts.length)
        .map((change) => (
          <Change key={change.id} change={change} />
        ))}
    </Sheet>
  );
}
