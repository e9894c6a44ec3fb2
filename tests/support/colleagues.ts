import { type Browser, expect } from "@playwright/test";
import { Host, hostTests } from "./host.ts";

/** As `hostTests`, where `visitor` gives a further browser that is signed in as nobody. */
export function teamTests(options: Parameters<typeof hostTests>[0]) {
  const test = hostTests(options).extend<{ visitor: () => Promise<Host> }>({
    visitor: async ({ browser, host }, use) => {
      const contexts: Awaited<ReturnType<Browser["newContext"]>>[] = [];
      const errors: Error[] = [];
      await use(async () => {
        const context = await browser.newContext();
        contexts.push(context);
        const page = await context.newPage();
        page.on("pageerror", (error) => error.stack?.includes("/assets/") && errors.push(error));
        return new Host(page, host.vitrine);
      });
      for (const context of contexts) await context.close();
      expect(errors).toEqual([]);
    },
  });
  test.use({ reducedMotion: "reduce" });
  return test;
}

/** Goes to a page as whoever the browser is signed in as. `Host.open` would sign in as the owner. */
export const visit = ({ page, vitrine }: Host, path: string) => page.goto(vitrine.origin + path);

/** Runs a tool in a new conversation, as that user. */
export async function runAs(host: Host, link: string) {
  await visit(host, `/run/${link}`);
  await host.press("Run");
  await expect(host.page).toHaveURL(/\/c\/[^/?]+$/);
}

/** Makes a user, and signs that browser in with their one-time link. */
export async function join(host: Host, id: string, roles: string[]) {
  const { link } = await host.vitrine.api.post<{ link: string }>("/api/admin/users", { id, roles });
  await host.page.goto(link);
  await expect(host.page.getByRole("navigation", { name: "Account" })).toContainText(id);
  return host;
}
