import { effect } from "@preact/signals";
import { viewApi } from "../api/views.ts";
import { findServer } from "./catalog.ts";
import { drafts } from "./drafts.ts";

/** Brings a tool's app into the browser's cache while the user fills in its form. */
export function prefetchTemplates() {
  const asked = new Set<string>();
  effect(() => {
    for (const { tool } of drafts.value) {
      const hash = tool.appUri && findServer(tool.server)?.templates[tool.appUri];
      if (!hash || asked.has(hash)) continue;
      asked.add(hash);
      // The card fetches it again if need be, and says why if that fails too.
      viewApi.template(hash).catch(() => asked.delete(hash));
    }
  });
}
