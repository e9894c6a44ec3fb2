// Zod probes for eval when a schema is made, which a host's CSP reports as a violation. The SDK
// makes schemas as it loads, so this module is imported before it.
import { config } from "zod";

config({ jitless: true });
