import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Probe } from "./probe.ts";
import { root } from "./vitrine.ts";

export const appMimeType = "text/html;profile=mcp-app";

export const supportFile = (path: string) =>
  readFileSync(join(root, "tests/support", path), "utf8");

/** The probe's app. `first` is a script to run before its own, and `last` one to run after. */
export const probeApp = ({ first = "", last = "" } = {}) =>
  supportFile("probe/app.html")
    .replace("<script>", () => `<script>${first};`)
    .replace("</script>", () => `;${last}</script>`);

export const wholeResult = {
  content: [{ type: "text", text: "Plain words" }],
  structuredContent: { n: 1 },
  _meta: { own: 2 },
};

interface ToolOptions {
  _meta?: object;
  /** By default, it only reads. */
  annotations?: object;
  result?: object;
  /** Before it answers: sends `list_changed`, waits to be cancelled, or fails. */
  does?: "announce" | "hang" | "throw";
}

interface AppOptions extends ToolOptions {
  html?: string;
  /** The resource's `_meta.ui` in `resources/read`, and in `resources/list`. */
  ui?: object;
  listedUi?: object;
  /** Spaces fill the HTML up to this length. */
  padding?: number;
}

/** An MCP server whose tools and apps a test file declares for itself. */
export class Gallery {
  private readonly tools: Record<string, object> = {};
  private readonly resources: Record<string, object> = {};
  private file?: string;

  tool(name: string, { result = wholeResult, does, ...rest }: ToolOptions = {}) {
    const inputSchema = { type: "object", additionalProperties: true };
    const tool = { name, inputSchema, annotations: { readOnlyHint: true }, ...rest };
    this.tools[name] = { tool, result, does };
    return this.save();
  }

  resource(content: { uri: string; [key: string]: unknown }, more: object = {}) {
    this.resources[content.uri] = { content, ...more };
    return this.save();
  }

  /** A tool and its app. Without `html`, that is the probe's. */
  app(name: string, { html = probeApp(), ui, listedUi, padding, ...tool }: AppOptions = {}) {
    const uri = `ui://gallery/${name}`;
    const listed = listedUi && { uri, name, mimeType: appMimeType, _meta: { ui: listedUi } };
    const content = { uri, mimeType: appMimeType, text: html, _meta: ui && { ui } };
    this.resource(content, { listed, padding });
    return this.tool(name, { _meta: { ui: { resourceUri: uri } }, ...tool });
  }

  /** Its entry in `mcpServers`. What reaches it goes into the probe's record. */
  config(probe: Probe, settings: object = {}) {
    this.file ??= join(probe.dir, `gallery-${crypto.randomUUID()}.json`);
    this.save();
    const args = [join(root, "tests/support/gallery/server.mjs")];
    return { ...probe.config({ GALLERY: this.file }), args, ...settings };
  }

  private save() {
    if (!this.file) return this;
    const { tools, resources } = this;
    writeFileSync(`${this.file}.new`, JSON.stringify({ tools, resources }));
    renameSync(`${this.file}.new`, this.file);
    return this;
  }
}
