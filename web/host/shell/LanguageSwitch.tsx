import { Languages } from "lucide-preact";
import { chooseLanguage, language } from "../state/language.ts";

const names = { en: "English", ko: "한국어" };

/** Offers the other language by its own name, which its readers can find on any page. */
export function LanguageSwitch() {
  const other = language.value === "ko" ? "en" : "ko";
  return (
    <button
      type="button"
      class="button ghost small language-switch"
      lang={other}
      onClick={() => chooseLanguage(other)}
    >
      <Languages size={15} />
      {names[other]}
    </button>
  );
}
