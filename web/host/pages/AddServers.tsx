import { t } from "./text.ts";

export function AddServers() {
  return (
    <>
      <p class="muted">
        {t(
          "Start Vitrine with the MCP config file that you already have for Claude Desktop, Cursor or VS Code.",
        )}
      </p>
      <pre class="code">./run serve --config FILE</pre>
    </>
  );
}
