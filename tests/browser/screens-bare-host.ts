// A host with nothing of Vitrine's in it: the official AppBridge and one opaque frame.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { root } from "../support/vitrine.ts";

const hostScript = `
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.mount = async (html, hostContext, input, result) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 860px; border: 0";
  document.body.replaceChildren(frame);
  const info = { name: "bare", version: "1" };
  const bridge = new AppBridge(null, info, { serverTools: {} }, { hostContext });
  window.bridge = bridge;
  bridge.onsizechange = ({ height }) => { frame.style.height = height + "px"; };
  bridge.oncalltool = (params) => window.callTool(params);
  const ready = new Promise((resolve) => { bridge.oninitialized = resolve; });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await ready;
  await bridge.sendToolInput({ arguments: input });
  if (result) await bridge.sendToolResult(JSON.parse(result));
};`;

const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none';
  script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:">
  <script>addEventListener("securitypolicyviolation", (event) => {
    throw new Error("CSP blocked " + event.blockedURI);
  })</script>`;

function build() {
  const dir = mkdtempSync(join(tmpdir(), "vitrine-screens-"));
  execFileSync(process.execPath, [join(root, "web/build.mjs"), "screens", dir]);
  const [query, record] = ["query", "record"].map((name) =>
    readFileSync(join(dir, `${name}.html`), "utf8").replace("<head>", `<head>${policy}`),
  );
  rmSync(dir, { recursive: true });
  const stdin = { contents: hostScript, resolveDir: root };
  return {
    query,
    record,
    host: buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text,
  };
}

let built: ReturnType<typeof build> | undefined;

interface Options {
  screen?: "query" | "record";
  context?: object;
  input?: object;
}

class BareHost {
  /** What the screen called, and the results that its next calls get. */
  calls: object[] = [];
  answers: object[] = [];

  constructor(private readonly page: Page) {}

  async show(result: object | null, { screen = "query", context, input = {} }: Options = {}) {
    built ??= build();
    await this.page.goto("about:blank");
    await this.page.addScriptTag({ content: built.host });
    const hostContext = { locale: "en-US", containerDimensions: { maxHeight: 640 }, ...context };
    await this.page.evaluate(
      (args) => window.mount(...args),
      [built[screen], hostContext, input, result && JSON.stringify(result)],
    );
    return this.page.frameLocator("iframe");
  }
}

/** Also fails a test whose screen throws, or does anything that the default CSP forbids. */
export const test = base.extend<{ host: BareHost }>({
  host: async ({ page }, use) => {
    const host = new BareHost(page);
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.exposeFunction("callTool", ({ name, arguments: input }) => {
      host.calls.push({ name, input });
      return host.answers.shift();
    });
    await use(host);
    expect(errors).toEqual([]);
  },
});

export const text = (...texts: string[]) => ({
  content: texts.map((text) => ({ type: "text", text })),
});

export const structured = (data: unknown, descriptor?: object) => ({
  content: [],
  structuredContent: data,
  ...(descriptor && { _meta: { "vitrine/screen": descriptor } }),
});
