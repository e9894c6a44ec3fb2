import { Server } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Call, ToolEntry } from "../api/types.ts";
import { Badge, ToolIcon } from "../ui/parts.tsx";
import { effectLabels, titleOf } from "../ui/wording.ts";
import { t } from "./text.ts";

interface Props {
  about: Call | ToolEntry;
  /** Follows the server's name, under the title. */
  detail?: ComponentChildren;
  children: ComponentChildren;
}

export function CardHeader({ about, detail, children }: Props) {
  return (
    <header class="card-header">
      <ToolIcon {...about} />
      <div class="spacer">
        <div class="card-title">
          <h2 class="clipped" title={"tool" in about ? about.tool : about.name}>
            {titleOf(about)}
          </h2>
          <Badge label={effectLabels[about.effect]} />
        </div>
        <p class="card-brief clipped">
          <span class="card-server" title={`${t("Server")}: ${about.server}`}>
            <Server size={12} role="img" aria-label={t("Server")} />
            {about.server}
          </span>
          {detail}
        </p>
      </div>
      <div class="card-actions">{children}</div>
    </header>
  );
}
