// The conformance app's connection to its host, with no SDK, and the tools that its checks use.

/** All requests and notifications from the host. `early` marks those before `initialized`. */
export const heard = [];
export const violations = [];
const replies = new Map();
let initialized = false;
let lastId = 0;

export const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
export const tell = (method, params) => post({ method, params });
/** Resolves with the whole response. `more` may spoil the request. */
export const ask = (method, params, more) =>
  new Promise((resolve) => {
    replies.set(++lastId, resolve);
    post({ id: lastId, method, params, ...more });
  });

addEventListener("securitypolicyviolation", (event) => violations.push(event));
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (!data.method) return replies.get(data.id)?.(data);
  heard.push({ ...data, early: !initialized });
  if ("id" in data) post({ id: data.id, result: {} });
});

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves with the first truthy value of `find`. */
export async function until(what, find) {
  for (let tries = 0; tries < 500; tries++) {
    const found = find();
    if (found) return found;
    await sleep(20);
  }
  throw new Error(`Waited in vain for ${what}`);
}

export function same(actual, expected) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`Got ${got}, not ${wanted}`);
}

/** Shakes hands, and leaves a hasty host the time to speak too early. */
export async function connect() {
  const { result } = await ask("ui/initialize", {
    appInfo: { name: "Host conformance", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline", "pip"] },
    protocolVersion: "2026-01-26",
  });
  await sleep(300);
  await ask("ping");
  initialized = true;
  tell("ui/notifications/initialized");
  return result;
}
