import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT, UnsecuredJWT } from "jose";
import Provider from "oidc-provider";
import { walk } from "./browser.ts";
import { serve } from "./serve.ts";

export type IdentityProvider = Awaited<ReturnType<typeof startProvider>>;

/** The scopes that any resource may be asked for. */
const resourceScope = "mcp orders:read orders:write";

const loginPage = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Account <input name="account" autofocus></label>
<button>Sign in</button> <button name="refuse" value="yes">Refuse</button></form></html>`;

/**
 * Starts npm's oidc-provider. It registers any client, makes tokens for any resource, and needs no
 * password or consent. A refresh token serves once, and using it twice revokes its grant.
 */
export async function startProvider({ claimsInIdToken = false } = {}) {
  const { server, origin: issuer, stop } = await serve();
  /** Registered ahead. It may redirect to any URL on loopback. */
  const client = { id: "vitrine", secret: "the-client-secret" };
  /** Each account's groups. A test may change them, and add accounts. */
  const accounts: Record<string, string[]> = {
    buyer: ["buyers"],
    viewer: ["viewers"],
    admin: ["admins"],
    stranger: [],
  };
  /** For access tokens that are made from now on. A test may change these. */
  const tokens = { lifetimeSeconds: 3600, format: "jwt" as "jwt" | "opaque" };
  /** The type of each grant that the token endpoint has answered, after "refused " if it was. */
  const grants: string[] = [];

  const claimsOf = (id: string) => ({
    sub: id,
    preferred_username: id,
    name: `Test ${id}`,
    email: `${id}@company.example`,
    email_verified: true,
    groups: accounts[id],
  });
  const newKey = async () => (await generateKeyPair("RS256", { extractable: true })).privateKey;
  const key = await newKey();
  const day = 86_400;

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: client.id,
        client_secret: client.secret,
        redirect_uris: ["http://127.0.0.1/"],
        grant_types: ["authorization_code", "refresh_token"],
      },
    ],
    jwks: { keys: [{ ...(await exportJWK(key)), kid: "one" }] },
    cookies: { keys: [crypto.randomUUID()] },
    claims: {
      profile: ["name", "preferred_username"],
      email: ["email", "email_verified"],
      groups: ["groups"],
    },
    conformIdTokenClaims: !claimsInIdToken,
    findAccount: (_: unknown, id: string) =>
      id in accounts ? { accountId: id, claims: () => claimsOf(id) } : undefined,
    extraTokenClaims(_: unknown, { accountId }: { accountId: string }) {
      const { sub: _sub, ...others } = claimsOf(accountId);
      return others;
    },
    features: {
      // The provider's own pages load a font from the internet.
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      registration: { enabled: true },
      revocation: { enabled: true, allowedPolicy: () => true },
      introspection: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: () => ({ scope: resourceScope, accessTokenFormat: tokens.format }),
      },
    },
    renderError(context: { type: string; body: unknown }, error: unknown) {
      context.type = "text";
      context.body = JSON.stringify(error);
    },
    clientBasedCORS: () => true,
    pkce: { required: () => true },
    issueRefreshToken: (_: unknown, to: { grantTypeAllowed(type: string): boolean }) =>
      to.grantTypeAllowed("refresh_token"),
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    ttl: {
      AccessToken: () => tokens.lifetimeSeconds,
      Grant: day,
      IdToken: 3600,
      Interaction: day,
      RefreshToken: day,
      Session: day,
    },
  });
  const { redirectUriAllowed } = provider.Client.prototype;
  provider.Client.prototype.redirectUriAllowed = function (uri: string) {
    return this.clientId === client.id
      ? /^(127\.0\.0\.1|(.+\.)?localhost)$/.test(new URL(uri).hostname)
      : redirectUriAllowed.call(this, uri);
  };
  type Granting = { oidc: { params?: { grant_type?: string } } };
  provider.on("grant.success", ({ oidc }: Granting) => grants.push(`${oidc.params?.grant_type}`));
  provider.on("grant.error", ({ oidc }: Granting) =>
    grants.push(`refused ${oidc.params?.grant_type}`),
  );

  async function interact(request: IncomingMessage, response: ServerResponse) {
    const { prompt, params, session, grantId } = await provider.interactionDetails(
      request,
      response,
    );
    const finish = (result: object) => provider.interactionFinished(request, response, result);
    if (prompt.name === "consent") {
      const grant = grantId
        ? await provider.Grant.find(grantId)
        : new provider.Grant({ accountId: session.accountId, clientId: params.client_id });
      const { missingOIDCScope, missingResourceScopes = {} } = prompt.details;
      if (missingOIDCScope) grant.addOIDCScope(missingOIDCScope.join(" "));
      for (const [resource, scopes] of Object.entries<string[]>(missingResourceScopes)) {
        grant.addResourceScope(resource, scopes.join(" "));
      }
      return finish({ consent: { grantId: await grant.save() } });
    }
    if (request.method === "GET") {
      return response.writeHead(200, { "Content-Type": "text/html" }).end(loginPage);
    }
    const form = new URLSearchParams(await text(request));
    const accountId = form.get("account") ?? "";
    const known = accountId in accounts && !form.has("refuse");
    return finish(known ? { login: { accountId } } : { error: "access_denied" });
  }

  const answer = provider.callback();
  server.on("request", (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return answer(request, response);
    interact(request, response).catch((error) => response.writeHead(400).end(String(error)));
  });

  return {
    issuer,
    client,
    accounts,
    tokens,
    grants,
    stop,

    /** Gets tokens for `resource` by the whole flow, as an outside host would. */
    async signIn(account: string, resource: string, scope = "openid mcp") {
      const verifier = crypto.randomUUID().repeat(2);
      const hash = await crypto.subtle.digest("SHA-256", Buffer.from(verifier));
      const common = { client_id: client.id, redirect_uri: "http://127.0.0.1/", resource };
      const query = new URLSearchParams({
        ...common,
        scope,
        response_type: "code",
        code_challenge: Buffer.from(hash).toString("base64url"),
        code_challenge_method: "S256",
      });
      const back = await walk(`${issuer}/auth?${query}`, account);
      const response = await fetch(`${issuer}/token`, {
        method: "POST",
        headers: { Authorization: `Basic ${btoa(`${client.id}:${client.secret}`)}` },
        body: new URLSearchParams({
          ...common,
          grant_type: "authorization_code",
          code: back.searchParams.get("code") ?? "",
          code_verifier: verifier,
        }),
      });
      if (!response.ok) throw new Error(`${back.search} ${await response.text()}`);
      return (await response.json()) as Record<`${"access" | "id" | "refresh"}_token`, string>;
    },

    /** Makes an access token directly. Without a flaw it is valid. */
    async mint(
      account: string,
      audience: string,
      flaw?: "expired" | "wrongly addressed" | "unsigned" | "foreign key" | "foreign issuer",
    ) {
      const now = Math.floor(Date.now() / 1000);
      const claims: JWTPayload = {
        ...claimsOf(account),
        iss: flaw === "foreign issuer" ? `${issuer}/other` : issuer,
        aud: flaw === "wrongly addressed" ? `${issuer}/other` : audience,
        iat: now - 600,
        exp: flaw === "expired" ? now - 300 : now + tokens.lifetimeSeconds,
        client_id: client.id,
        scope: resourceScope,
      };
      if (flaw === "unsigned") return new UnsecuredJWT(claims).encode();
      return new SignJWT(claims)
        .setProtectedHeader({ alg: "RS256", typ: "at+jwt", kid: "one" })
        .sign(flaw === "foreign key" ? await newKey() : key);
    },
  };
}
