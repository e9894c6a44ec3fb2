import {
  type McpUiHostCapabilities,
  type McpUiHostContext,
  McpUiHostStylesSchema,
  type McpUiStyles,
  type McpUiTheme,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { signal } from "@preact/signals";
import { locale } from "../kit/i18n.ts";
import { modesOf } from "./display.ts";
import type { Hosting } from "./hosting.ts";
import { type AppView, grantedPermissions } from "./view.ts";

const systemTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
const timeZone = signal(systemTimeZone());

/** No event tells of a new time zone, so this is called now and then. */
export function checkTimeZone() {
  timeZone.value = systemTimeZone();
}

export function hostCapabilities(view: AppView): McpUiHostCapabilities {
  const blocks = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };
  return {
    serverTools: { listChanged: true },
    serverResources: { listChanged: true },
    openLinks: {},
    downloadFile: {},
    logging: {},
    message: blocks,
    updateModelContext: { ...blocks, structuredContent: {} },
    viewState: { maxBytes: view.limits.stateBytes },
    sandbox: { permissions: grantedPermissions(view), csp: view.csp.domains },
  };
}

/**
 * Reads signals, so an effect that calls it follows every change. It has no `safeAreaInsets`:
 * nothing covers an app, and the official examples would replace their own padding with the zeros.
 */
export function hostContext({ view, display, backend }: Hosting): McpUiHostContext {
  const theme = backend.theme.value;
  const displayMode = display.mode.value;
  const { width, height } = display.room.value;
  const { maxHeight } = view.limits;
  return {
    toolInfo: { tool: view.tool },
    theme,
    styles: { variables: variablesFor(theme) },
    displayMode,
    availableDisplayModes: modesOf(view.displayModes),
    containerDimensions: display.fills.value ? { width, height } : { width, maxHeight },
    locale: locale.value,
    timeZone: timeZone.value,
    userAgent: `Vitrine/${view.hostVersion}`,
    platform: "web",
    deviceCapabilities: {
      touch: navigator.maxTouchPoints > 0,
      hover: matchMedia("(hover: hover)").matches,
    },
  };
}

/** An app's first context also has the state that it saved. */
export const firstContext = (hosting: Hosting): McpUiHostContext => ({
  ...hostContext(hosting),
  viewState: JSON.parse(hosting.view.stateJson),
});

const variables: Partial<Record<McpUiTheme, McpUiStyles>> = {};
/** It is slow the first time for each theme. */
export const variablesFor = (theme: McpUiTheme) => (variables[theme] ??= styleVariables(theme));

/** The SDK in an app refuses a whole context over one variable that it does not know. */
const standardNames = new Set<string>(
  McpUiHostStylesSchema.shape.variables.unwrap().keyType.options.map(({ value }) => value),
);

/**
 * The standard tokens of the page's own style sheet. Colours are resolved for the theme, since an
 * app may hand them to a canvas, or may set no colour scheme.
 */
function styleVariables(theme: McpUiTheme): McpUiStyles {
  const rules = Array.from(
    document.querySelector<HTMLLinkElement>("link[rel=stylesheet]")?.sheet?.cssRules ?? [],
  );
  const entries = rules
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter(({ selectorText }) => selectorText === ":root")
    .flatMap(({ style }) =>
      Array.from(style, (name) => [name, style.getPropertyValue(name)] as const),
    )
    .filter(([name]) => standardNames.has(name))
    .map(([name, value]) => [
      name,
      value.replace(/light-dark\(([^,]+),\s*([^)]+)\)/g, theme === "light" ? "$1" : "$2").trim(),
    ]);
  return Object.fromEntries(entries);
}
