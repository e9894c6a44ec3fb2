import { tripError } from "../account/oauth.ts";
import { serverIsAway } from "../state/connection.ts";
import { me } from "../state/me.ts";
import { Notice, Spinner } from "../ui/parts.tsx";
import { t } from "./text.ts";

/** What must be known on every page. */
export function Banners() {
  const configError = me.value?.configError;
  const dismiss = () => {
    tripError.value = "";
  };
  return (
    <>
      {serverIsAway.value && (
        <div class="away" role="status">
          <Spinner />
          {t("Vitrine is not answering. Trying to reconnect…")}
        </div>
      )}
      {configError && (
        <div class="banner">
          <Notice
            tone="warning"
            title={t("The config file was refused. The last good one is still in force.")}
          >
            <code>{configError}</code>
          </Notice>
        </div>
      )}
      {tripError.value && (
        <div class="banner">
          <Notice tone="danger" title={tripError.value}>
            <button type="button" class="button small" onClick={dismiss}>
              {t("Dismiss")}
            </button>
          </Notice>
        </div>
      )}
    </>
  );
}
