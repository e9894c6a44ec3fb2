import { ShieldX } from "lucide-preact";
import { Page } from "../pages/Page.tsx";
import { me } from "../state/me.ts";
import { pins } from "../state/pins.ts";
import type { AdminTab } from "../state/route.ts";
import { Empty } from "../ui/parts.tsx";
import { People } from "./People.tsx";
import { Pins } from "./Pins.tsx";
import { t } from "./text.ts";
import { Why } from "./Why.tsx";
import "./admin.css";

export function AdminPage({ tab, search }: { tab: AdminTab; search: string }) {
  const user = me.value;
  if (!user) return null;
  if (!user.isAdmin) {
    return (
      <Empty icon={ShieldX} title={t("This page is for admins")}>
        <a href="/">{t("See all tools")}</a>
      </Empty>
    );
  }
  const changes = pins.value?.changes.length ?? 0;
  const tabs = { people: t("People"), pins: t("Pins"), why: t("Why") };
  return (
    <Page title={t("Admin")} lead={t("Who may run what, and through which app.")}>
      <nav class="admin-tabs" aria-label={t("Admin")}>
        {Object.entries(tabs).map(([name, label]) => (
          <a key={name} href={`/admin/${name}`} aria-current={name === tab ? "page" : undefined}>
            {label}
            {name === "pins" && changes > 0 && <span class="badge warning">{changes}</span>}
          </a>
        ))}
      </nav>
      {tab === "people" && <People admin={user} />}
      {tab === "pins" && <Pins />}
      {tab === "why" && <Why admin={user} search={search} />}
    </Page>
  );
}
