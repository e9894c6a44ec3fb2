import { computed, effect, signal } from "@preact/signals";

export type ThemeChoice = "system" | "light" | "dark";

const key = "vitrine.theme";
const stored = localStorage.getItem(key);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", ({ matches }) => {
  systemIsDark.value = matches;
});

export const themeChoice = signal<ThemeChoice>(
  stored === "light" || stored === "dark" ? stored : "system",
);

export const theme = computed(() => {
  if (themeChoice.value !== "system") return themeChoice.value;
  return systemIsDark.value ? "dark" : "light";
});

export function chooseTheme(choice: ThemeChoice) {
  localStorage.setItem(key, choice);
  themeChoice.value = choice;
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
