import { ShieldCheck } from "lucide-preact";
import { adminApi } from "../api/admin.ts";
import { Section } from "../pages/Page.tsx";
import { Change } from "../pins/Change.tsx";
import { catalog } from "../state/catalog.ts";
import { pins, refreshPins } from "../state/pins.ts";
import { useAction, useLoaded } from "../ui/async.ts";
import { useArmed } from "../ui/Dialog.tsx";
import { Badge, Empty, Failure } from "../ui/parts.tsx";
import { t } from "./text.ts";

export function Pins() {
  // The catalog is fetched again whenever a pin changes.
  const loading = useLoaded(refreshPins, catalog.value);
  const { error, run } = useAction();
  if (!pins.value) return <Failure error={loading.error} />;
  const { strict, pinned, changes } = pins.value;
  const order = changes.map(({ id }) => id).join();
  return (
    <Section
      title={t("Changes")}
      lead={
        strict
          ? t("Strict mode: only what was approved ahead is served.")
          : t(
              "Each tool and app is pinned when it is first read. A changed app is not served until you accept it.",
            )
      }
      action={<Badge label={[t("{count} pinned", { count: pinned }), "plain"]} />}
    >
      <Failure error={error || loading.error} />
      {changes.length === 0 && <Empty icon={ShieldCheck} title={t("Nothing waits for review")} />}
      {changes
        .toSorted((a, b) => b.alerts.length - a.alerts.length)
        .map((change) => (
          <div key={change.id} class="panel">
            <Change
              change={change}
              action={
                <Accept
                  key={order}
                  onClick={() => run(() => adminApi.accept(change.id).finally(refreshPins))}
                />
              }
            />
          </div>
        ))}
    </Section>
  );
}

/** It waits whenever the list has moved, so that a double click does not accept the next change. */
function Accept({ onClick }: { onClick: () => void }) {
  return (
    <button type="button" class="button primary" disabled={!useArmed()} onClick={onClick}>
      {t("Accept")}
    </button>
  );
}
