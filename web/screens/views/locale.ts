import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** The user's locale, or undefined for the browser's. */
export const Locale = createContext<string | undefined>(undefined);

export function useCount() {
  const locale = useContext(Locale);
  return (count: number) => count.toLocaleString(locale);
}
