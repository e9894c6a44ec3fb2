import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";

/** Opens an address outside the page. Without a provider, addresses stay text. */
export const Linking = createContext<((url: string) => void) | undefined>(undefined);

export const isWebAddress = (text: string) => /^https?:\/\/[^\s/]\S*$/i.test(text);

/** Has no `href`: a sandboxed frame cannot follow one, and would lose its page in trying. */
export function Link({ url, children }: { url: string; children?: ComponentChildren }) {
  const open = useContext(Linking);
  if (!open || !isWebAddress(url)) return <>{children ?? url}</>;
  const onClick = (event: Event) => {
    event.stopPropagation();
    open(url);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: see above.
    <span
      role="link"
      class="link"
      tabIndex={0}
      title={url}
      onClick={onClick}
      onKeyDown={(event) => event.key === "Enter" && onClick(event)}
    >
      {children ?? url}
    </span>
  );
}
