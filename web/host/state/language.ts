// The page's language: the browser's, until the user chooses the other one.
import { computed, effect, signal } from "@preact/signals";
import { locale } from "../../kit/i18n.ts";

export type Language = "en" | "ko";

const key = "vitrine.language";
const usualLocales = { en: "en-US", ko: "ko-KR" };
const languageOf = (tag: string): Language => (/^ko\b/i.test(tag) ? "ko" : "en");

const stored = localStorage.getItem(key);
const choice = signal<Language | undefined>(
  stored === "en" || stored === "ko" ? stored : undefined,
);
const browserLocale = signal(navigator.language);
addEventListener("languagechange", () => {
  browserLocale.value = navigator.language;
});

export const language = computed(() => choice.value ?? languageOf(browserLocale.value));

export function chooseLanguage(chosen: Language) {
  localStorage.setItem(key, chosen);
  choice.value = chosen;
}

effect(() => {
  // The browser's own tag also says how dates and numbers are written, as in en-GB or de-DE.
  const fits = languageOf(browserLocale.value) === language.value;
  locale.value = fits ? browserLocale.value : usualLocales[language.value];
  document.documentElement.lang = language.value;
});
