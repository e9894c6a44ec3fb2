import { TriangleAlert } from "lucide-preact";
import type { Gateway } from "../../kit/result/descriptor.ts";
import { t } from "./text.ts";

/** In another's host, only the screen can say that it stands in for the tool's own app. */
export function Withheld({ gateway }: { gateway?: Gateway }) {
  if (!gateway?.withheld) return null;
  const causes = {
    changed: t("This tool's own app has changed, and is not shown until an admin accepts it."),
    unapproved: t("This tool's own app is not shown until an admin approves it."),
    unlisted: t("This server may not draw its own apps."),
  };
  return (
    <p class="caution withheld" role="note">
      <TriangleAlert size={14} aria-hidden="true" />
      {causes[gateway.withheld]}
    </p>
  );
}
