// `vitrine:sdk`: the official app SDK, as the global `ExtApps`.
import * as ExtApps from "@modelcontextprotocol/ext-apps/app-with-deps";

Object.assign(globalThis, { ExtApps });
