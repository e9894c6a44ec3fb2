// Signing in through a real OpenID provider, and through it to a server that acts as the user.
import { expect } from "@playwright/test";
import { expectAccessibleTwice } from "../support/accessible.ts";
import { runAs, teamTests, visit } from "../support/colleagues.ts";
import {
  type IdentityProvider,
  startProvider,
  startUpstream,
  type Upstream,
} from "../support/identity.ts";
import { npmServer } from "../support/vitrine.ts";

let provider: IdentityProvider;
let upstream: Upstream;

const test = teamTests(async () => {
  provider = await startProvider();
  upstream = await startUpstream(provider.issuer);
  const { id: clientId, secret: clientSecret } = provider.client;
  const env = { KEY: `$\{secret:API_KEY}` };
  return {
    servers: { orders: { url: upstream.url }, keyed: { ...npmServer("everything"), env } },
    config: {
      signIn: {
        issuer: provider.issuer,
        clientId,
        clientSecret,
        label: "Company ID",
        scopes: ["profile", "email", "groups"],
      },
      roles: { admin: { groups: "admins" }, staff: { groups: ["buyers", "viewers"] } },
    },
  };
});
test.afterAll(() => Promise.all([upstream?.stop(), provider?.stop()]));

async function signIn(host, account, path = "/") {
  await visit(host, path);
  await host.press("Sign in with Company ID");
  await host.page.getByLabel("Account").fill(account);
  await host.press("Sign in");
  await expect(host.page.getByRole("navigation", { name: "Account" })).toContainText(
    `Test ${account}`,
  );
}

test("the provider signs in, after a refusal too, and the first page comes back", async ({
  host,
  page,
}) => {
  const { origin } = host.vitrine;
  await visit(host, "/audit?tool=whoami");
  await expect(host.button("Sign in with Company ID")).toBeVisible();
  await expectAccessibleTwice(page, "sign-in with a provider");
  await host.press("Sign in with Company ID");
  await host.press("Refuse");
  await expect(page.getByRole("alert")).toContainText(/denied|refused/i);
  await expect(page).toHaveURL(`${origin}/audit?tool=whoami`);

  await visit(host, "/oauth/callback?code=x&state=y");
  await expect(page.getByRole("alert")).toContainText("Start it again.");
  await expect(page).toHaveURL(`${origin}/`);

  await signIn(host, "admin", "/audit?tool=whoami");
  await expect(page).toHaveURL(`${origin}/audit?tool=whoami`);
  await page.getByRole("link", { name: "Admin", exact: true }).click();
  await expect(page.getByRole("row", { name: "Test admin" })).toContainText("Signed in");
});

test("someone with no role is told so", async ({ host, page }) => {
  await visit(host, "/");
  await host.press("Sign in with Company ID");
  await page.getByLabel("Account").fill("stranger");
  await host.press("Sign in");
  await expect(page.getByRole("alert")).toContainText("role");
});

test("a server acts as each user, and asks again for more", async ({ host, page, visitor }) => {
  await signIn(host, "buyer");
  const orders = page.getByRole("region", { name: "orders" });
  await expect(orders).toContainText("Connect your account to use orders.");
  await expectAccessibleTwice(page, "servers that need the user");
  await orders.getByRole("button", { name: "Connect" }).click();
  await orders.getByRole("link", { name: "whoami" }).click();
  await host.press("Run");
  await expect(host.screen.getByText("buyer", { exact: true })).toBeVisible();

  await runAs(host, "orders/place_order");
  const conversation = page.url();
  await expect(host.cards).toContainText("orders needs you to connect again");
  await expectAccessibleTwice(page, "a card that needs the user");
  await Promise.all([page.waitForResponse("**/orders/connected*"), host.press("Connect")]);
  await expect(page).toHaveURL(conversation);
  await host.press("Edit and repeat");
  await expect(host.button("Connect")).toBeHidden();
  await host.press("Run");
  await expect(host.screen.getByText(/orders:write/)).toBeVisible();

  const other = await visitor();
  await signIn(other, "viewer", "/run/orders/whoami");
  await other.press("Connect");
  await other.press("Run");
  await expect(other.screen.getByText("viewer", { exact: true })).toBeVisible();
  expect(upstream.calls).toEqual(["buyer whoami", "buyer place_order", "viewer whoami"]);

  await host.go("Servers");
  const panel = page.getByRole("article", { name: "orders" });
  await expect(panel).toContainText("Acts as you");
  await expectAccessibleTwice(page, "servers of a user");
  await panel.getByRole("button", { name: "Disconnect" }).click();
  await expect(panel).toContainText("Connect your account to use orders.");
});

test("a server gets the user's own secret", async ({ host, page }) => {
  await signIn(host, "buyer", "/run/keyed/get-env");
  await host.press("Enter credentials");
  await page.getByLabel("API_KEY").fill("only-mine");
  await expectAccessibleTwice(page, "credentials");
  await page.keyboard.press("Enter");
  await host.press("Run");
  await expect(host.screen.getByText("only-mine")).toBeVisible();
});
