import { join } from "node:path";
import { buildSync } from "esbuild";
import { Gallery, supportFile } from "./gallery.ts";
import { listen } from "./listener.ts";
import { root } from "./vitrine.ts";

function html() {
  const entryPoints = [join(root, "tests/support/conformance/main.js")];
  const [script] = buildSync({ entryPoints, bundle: true, write: false }).outputFiles;
  const page = supportFile("conformance/app.html");
  return page.replace("</body>", () => `<script>${script.text}</script></body>`);
}

/**
 * The conformance app's server, and the two sites that it tries to reach. The tool `check` takes
 * both origins, and `check_default`, whose app declares nothing, only `declared`.
 */
export async function conformanceSetup() {
  const files = {
    "/script.js": "void 0",
    "/style.css": "a {}",
    "/frame.html": '<script>parent.postMessage("framed", "*")</script>',
  };
  const [declared, undeclared] = [await listen(files), await listen(files)];
  const keys = ["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"];
  const csp = Object.fromEntries(keys.map((key) => [key, [declared.origin]]));
  const gallery = new Gallery()
    .app("check", { html: html(), ui: { csp } })
    .app("check_default", { html: html() })
    .tool("report", { _meta: { ui: { visibility: ["app"] } } })
    .tool("app_only", { _meta: { ui: { visibility: ["app"] } } })
    .tool("model_only", { _meta: { ui: { visibility: ["model"] } } })
    .resource({ uri: "shelf://1", text: "On the shelf" });
  return { gallery, other: new Gallery().tool("elsewhere"), declared, undeclared };
}
