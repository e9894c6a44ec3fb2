import { createContext } from "preact";
import type { Json, JsonObject } from "../json.ts";

/** Runs a read of the form's own server, and gives the data of its result. Throws if it failed. */
export type LookUp = (tool: string, args: JsonObject, signal?: AbortSignal) => Promise<Json>;

/** Without a provider, a form has no value help, tree or preload. Keep the function's identity. */
export const Lookup = createContext<LookUp | undefined>(undefined);
