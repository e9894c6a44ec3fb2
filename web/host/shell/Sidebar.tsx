import { LogOut, Monitor, Moon, Plus, ScrollText, Server, Sun } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { History } from "../history/History.tsx";
import { SavedViewList } from "../saved/SavedViewList.tsx";
import { catalog, isBroken } from "../state/catalog.ts";
import { route } from "../state/navigation.ts";
import { signOut } from "../state/session.ts";
import { chooseTheme, themeChoice } from "../state/theme.ts";
import { useAction } from "../ui/async.ts";
import { Failure, IconButton } from "../ui/parts.tsx";
import { LanguageSwitch } from "./LanguageSwitch.tsx";
import { t } from "./text.ts";

const themes = () =>
  [
    ["system", t("Follow the system's theme"), Monitor],
    ["light", t("Light theme"), Sun],
    ["dark", t("Dark theme"), Moon],
  ] as const;

export function Sidebar({ onNavigate }: { onNavigate: () => void }) {
  const { page } = route.value;
  const { error, run } = useAction();
  const broken = catalog.value?.servers.filter(isBroken) ?? [];
  const failed = broken.filter(({ state }) => state === "failed");
  const link = (href: string, current: boolean, children: ComponentChildren) => (
    <a key={href} href={href} aria-current={current ? "page" : undefined} onClick={onNavigate}>
      {children}
    </a>
  );
  return (
    <aside class="sidebar">
      <div class="brand">
        <img src="/assets/icon.svg" alt="" width={24} height={24} />
        Vitrine
      </div>
      <nav aria-label={t("Pages")}>
        {link(
          "/",
          page === "home" || page === "run",
          <>
            <Plus size={16} /> {t("New conversation")}
          </>,
        )}
        {link(
          "/servers",
          page === "servers",
          <>
            <Server size={16} /> <span class="spacer">{t("Servers")}</span>
            {failed.length > 0 ? (
              <span class="badge danger">{t("{count} down", { count: failed.length })}</span>
            ) : (
              broken.length > 0 && (
                <span class="badge warning">{t("{count} off", { count: broken.length })}</span>
              )
            )}
          </>,
        )}
        {link(
          "/audit",
          page === "audit",
          <>
            <ScrollText size={16} /> {t("Audit")}
          </>,
        )}
      </nav>
      <SavedViewList onNavigate={onNavigate} />
      <History onNavigate={onNavigate} />
      <Failure error={error} />
      <footer>
        <div class="theme-switch">
          {themes().map(([choice, label, icon]) => (
            <IconButton
              key={choice}
              icon={icon}
              label={label}
              aria-pressed={themeChoice.value === choice}
              onClick={() => chooseTheme(choice)}
            />
          ))}
        </div>
        <LanguageSwitch />
        <IconButton icon={LogOut} label={t("Sign out")} onClick={() => run(signOut)} />
      </footer>
    </aside>
  );
}
