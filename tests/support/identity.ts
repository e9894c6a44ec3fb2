// A real OpenID provider on loopback, and an MCP server that it protects.
export { walk } from "./identity/browser.ts";
export { type IdentityProvider, startProvider } from "./identity/provider.ts";
export { startUpstream, type Upstream } from "./identity/upstream.ts";
