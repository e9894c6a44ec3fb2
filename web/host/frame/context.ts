import type {
  McpUiHostContext,
  McpUiStyles,
  McpUiTheme,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { View } from "../api/view-types.ts";
import { maxHeight } from "./height.ts";

export function hostContext(view: View, theme: McpUiTheme, width: number): McpUiHostContext {
  return {
    toolInfo: { tool: view.tool },
    theme,
    styles: { variables: styleVariables(theme) },
    displayMode: "inline",
    availableDisplayModes: ["inline"],
    containerDimensions: { width, maxHeight },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
    deviceCapabilities: {
      touch: navigator.maxTouchPoints > 0,
      hover: matchMedia("(hover: hover)").matches,
    },
  };
}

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
    .filter(([name]) => /^--(color|font|border|shadow)-/.test(name))
    .map(([name, value]) => [
      name,
      value.replace(/light-dark\(([^,]+),\s*([^)]+)\)/g, theme === "light" ? "$1" : "$2").trim(),
    ]);
  return Object.fromEntries(entries);
}
