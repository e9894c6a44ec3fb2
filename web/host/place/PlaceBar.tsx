import { Database, Layers, Lock, type LucideIcon } from "lucide-preact";
import type { Place } from "../api/types.ts";
import { me } from "../state/me.ts";
import { isShutOut, pick, place, profile, system } from "../state/place.ts";
import { Notice } from "../ui/parts.tsx";
import { t } from "./text.ts";
import "./place.css";

/** Says which profile and system the page works in. A conversation's are `fixed`. */
export function PlaceBar({ fixed }: { fixed: boolean }) {
  const user = me.value;
  const { profile: profileName, system: systemName } = place.value;
  if (!user) return null;
  return (
    <>
      {(profileName || systemName || system.value?.readOnly) && (
        <section class="place-bar" aria-label={t("Profile and system")}>
          <Part
            part="profile"
            icon={Layers}
            label={t("Profile")}
            offered={user.profiles}
            fixed={fixed}
          />
          <Part
            part="system"
            icon={Database}
            label={t("System")}
            offered={user.systems}
            fixed={fixed}
          />
          <ReadOnly />
        </section>
      )}
      {isShutOut.value && (
        <div class="banner">
          <ShutOut fixed={fixed} />
        </div>
      )}
    </>
  );
}

interface PartProps {
  part: keyof Place;
  icon: LucideIcon;
  label: string;
  offered: { name: string; title: string }[];
  fixed: boolean;
}

function Part({ part, icon: Icon, label, offered, fixed }: PartProps) {
  const name = place.value[part];
  const known = offered.find((one) => one.name === name);
  if (!name) return null;
  return (
    <div>
      <Icon size={14} />
      <span class="muted">{label}</span>
      {fixed || offered.every((one) => one === known) ? (
        <strong class="clipped">{known?.title || name}</strong>
      ) : (
        <select
          aria-label={label}
          value={name}
          onChange={({ currentTarget }) => pick(part, currentTarget.value)}
        >
          {!known && (
            <option value={name} disabled>
              {name}
            </option>
          )}
          {offered.map((one) => (
            <option key={one.name} value={one.name}>
              {one.title || one.name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function ReadOnly() {
  if (!system.value?.readOnly) return null;
  return (
    <span class="badge warning" title={t("Tools that change data do not run in this system.")}>
      <Lock size={12} />
      {t("Read-only")}
    </span>
  );
}

function ShutOut({ fixed }: { fixed: boolean }) {
  const lacksProfile = !profile.value;
  const name = lacksProfile ? place.value.profile : place.value.system;
  if (fixed) {
    return (
      <Notice
        tone="warning"
        title={t("You can no longer use this conversation's profile or system.")}
      >
        <p>{t("You can read it, but nothing runs in it.")}</p>
      </Notice>
    );
  }
  const missing = lacksProfile ? t("You have no profile yet.") : t("You have no system yet.");
  return (
    <Notice
      tone="warning"
      title={name ? t("“{name}” does not exist, or is not open to you.", { name }) : missing}
    >
      <p>
        {t("Your roles decide which profiles and systems you may use. Ask your admin for one.")}
      </p>
    </Notice>
  );
}

/** The same as labelled facts, for a sheet. */
export function placeFacts() {
  const where = system.value?.title || place.value.system;
  return {
    [t("System")]: (where || system.value?.readOnly) && (
      <>
        <strong>{where}</strong> <ReadOnly />
      </>
    ),
    [t("Profile")]: profile.value?.title || place.value.profile,
  };
}
