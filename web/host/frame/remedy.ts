import type { Csp, DomainKey } from "../api/view-types.ts";
import type { Blocked } from "./trace.ts";

/** What would let through something that the CSP has blocked. */
export type Remedy =
  | { by: "setting"; setting: "apps.allowEval" | "apps.allowWasm" }
  | { by: "metadata"; key: DomainKey; origin: string }
  /** The domain is declared, but was left out of the policy. */
  | { by: "operator"; cause: string }
  | { by: "nothing" };

const keys: [directives: RegExp, key: DomainKey][] = [
  [/^connect-src/, "connectDomains"],
  [/^(script|style|img|font|media|worker)-src/, "resourceDomains"],
  [/^(frame|child)-src/, "frameDomains"],
  [/^base-uri/, "baseUriDomains"],
];

export function remedyFor({ directive, uri }: Blocked, csp: Pick<Csp, "dropped">): Remedy {
  if (uri === "eval") return { by: "setting", setting: "apps.allowEval" };
  if (uri === "wasm-eval") return { by: "setting", setting: "apps.allowWasm" };
  const key = keys.find(([directives]) => directives.test(directive))?.[1];
  if (!key || !/^(http|ws)s?:/.test(uri) || !URL.canParse(uri)) return { by: "nothing" };
  const { origin, hostname } = new URL(uri);
  const dropped = csp.dropped.find((entry) => {
    const host = entry.domain.replace(/^\w+:\/\//, "").replace(/[:/].*/, "");
    const covers = host.startsWith("*") ? hostname.endsWith(host.slice(1)) : host === hostname;
    return entry.key === key && covers;
  });
  return dropped ? { by: "operator", cause: dropped.cause } : { by: "metadata", key, origin };
}
