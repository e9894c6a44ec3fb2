import { execFile } from "node:child_process";
import { expect } from "@playwright/test";
import { Api } from "../../support/api.ts";
import { startProvider, walk } from "../../support/identity.ts";
import { binary } from "../../support/vitrine.ts";
import { test as base } from "../gateway/harness.ts";

export const test = base.extend({
  async provider({ after }, use) {
    const provider = await startProvider();
    after(provider.stop);
    await use(provider);
  },
});

/** The config keys that let the provider's buyer, viewer and admin in. */
export const teamOf = ({ issuer, client }) => ({
  signIn: { issuer, clientId: client.id, clientSecret: client.secret },
  roles: {
    buyer: { groups: "buyers" },
    viewer: { groups: ["viewers"] },
    admin: { groups: ["admins"] },
  },
});

/** Signs a user in by a one-time link. */
export async function invite(vitrine, id, roles = []) {
  const { link } = await vitrine.api.post("/api/admin/users", { id, roles });
  return Api.signIn(vitrine.origin, new URL(link).searchParams.get("token"));
}

/** Goes to the provider and back, as the page would. Returns the body for the last step. */
export async function trip({ url, binding }, account) {
  return { binding, query: Object.fromEntries((await walk(url, account)).searchParams) };
}

export const post = (vitrine, path, body = {}) =>
  fetch(vitrine.origin + path, { method: "POST", body: JSON.stringify(body) });

export async function signInAs(vitrine, account) {
  const started = await (await post(vitrine, "/api/sign-in/start")).json();
  return Api.from(
    vitrine.origin,
    await post(vitrine, "/api/sign-in/finish", await trip(started, account)),
  );
}

export const tokenOf = async (api) =>
  (await api.post("/api/tokens", { name: "test", days: 1 })).token;

/** Runs one of the program's commands on that Vitrine's store. */
export const command = (vitrine, ...args) =>
  new Promise((resolve) =>
    execFile(
      binary,
      [...args, "--data", vitrine.dataDir, "--config", vitrine.configFile],
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** Writes the config, and waits until it is in force. */
export async function reload(vitrine, options) {
  const count = () => vitrine.stderr.split("The config is reloaded").length;
  const before = count();
  await vitrine.configure(options);
  await expect.poll(count).toBeGreaterThan(before);
  await vitrine.api.servers();
}

export const records = async (vitrine) =>
  (await command(vitrine, "audit", "export")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).record);

export const toolNames = async (api, query = "") =>
  (await api.get(`/api/tools${query}`)).tools.map(({ server, name }) => `${server}/${name}`);

/** Resolves once the server has ended the response's stream. */
export const endOf = (response) => response.text().catch(() => "");
