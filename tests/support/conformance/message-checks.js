// What the host says and answers. `host` is its answer to `ui/initialize`.
import { ask, heard, same, tell, until } from "./client.js";

const about = (name) => heard.filter(({ method }) => method === `ui/notifications/${name}`);
const call = (name) => ask("tools/call", { name, arguments: {} });
const modeAfter = async (mode) => (await ask("ui/request-display-mode", { mode })).result.mode;

function errorOf(read) {
  try {
    read();
  } catch (error) {
    return error.name;
  }
}

export const messageChecks = (host, input) => ({
  sandboxed() {
    const reads = [() => top.document, () => top.location.href, () => top.localStorage];
    same(reads.map(errorOf), ["SecurityError", "SecurityError", "SecurityError"]);
    same([parent === top, parent.parent === top], [false, true]);
  },
  "nothing-early": () =>
    same(
      heard.filter(({ early }) => early),
      [],
    ),
  "host-context"() {
    const { toolInfo, theme, styles, displayMode, containerDimensions, ...rest } = host.hostContext;
    same([host.protocolVersion, toolInfo.tool.inputSchema.type], ["2026-01-26", "object"]);
    same([/^(light|dark)$/.test(theme), displayMode], [true, "inline"]);
    same(CSS.supports("color", styles.variables["--color-text-primary"]), true);
    same(containerDimensions.width, innerWidth);
    same(rest.timeZone, Intl.DateTimeFormat().resolvedOptions().timeZone);
    same(rest.locale, navigator.language);
  },
  async "tool-input"() {
    await until("the result", () => about("tool-result").length);
    same(Object.keys(input), ["declared", "undeclared"]);
    same(
      heard.map(({ method }) => method).filter((method) => method.includes("/tool-")),
      ["ui/notifications/tool-input", "ui/notifications/tool-result"],
    );
  },
  "tool-result"() {
    const { content, structuredContent, _meta } = about("tool-result")[0].params;
    same([content[0].text, structuredContent, _meta.own], ["Plain words", { n: 1 }, 2]);
  },
  async forwarding() {
    same((await ask("ping")).result, {});
    same((await call("app_only")).result.structuredContent, { n: 1 });
    const { result } = await ask("resources/read", { uri: "shelf://1" });
    same(result.contents[0].text, "On the shelf");
  },
  async "reserved-methods"() {
    let answered = false;
    ask("ui/notifications/sandbox-resource-ready", { html: "Swapped" }).then(() => {
      answered = true;
    });
    await call("app_only");
    same([answered, heard.some(({ method }) => method.includes("sandbox-"))], [false, false]);
  },
  "no-proxy-requests": () =>
    same(
      heard.filter((message) => "id" in message),
      [],
    ),
  async validation() {
    same((await ask("ping", {}, { jsonrpc: "1.0" })).error.code, -32600);
    same((await ask("ui/no-such-method", {})).error.code, -32601);
    same((await ask("ui/open-link", { url: 7 })).error.code, -32602);
  },
  "app-visibility": async () => same((await call("model_only")).error.code, -32000),
  "same-server": async () => same((await call("elsewhere")).error.code, -32000),
  async "size-changed"() {
    for (const height of [420, 210, 560]) {
      tell("ui/notifications/size-changed", { height });
      await until(`a height of ${height}`, () => innerHeight === height);
    }
  },
  "declared-modes": async () => same(await modeAfter("fullscreen"), "inline"),
  async "resulting-mode"() {
    same(await modeAfter("pip"), "pip");
    await until("the notice of the mode", () =>
      about("host-context-changed").some(({ params }) => params.displayMode === "pip"),
    );
  },
  async "unavailable-mode"() {
    same(await modeAfter("fullscreen"), "pip");
    same(await modeAfter("inline"), "inline");
  },
  async "no-sampling"() {
    same(host.hostCapabilities.sampling, undefined);
    same((await ask("sampling/createMessage", { messages: [], maxTokens: 1 })).error.code, -32601);
  },
});
