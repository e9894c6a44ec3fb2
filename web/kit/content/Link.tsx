import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";

/** Opens an address outside the page. Without a provider, addresses stay text. */
export const Linking = createContext<((url: string) => void) | undefined>(undefined);

export const isWebAddress = (text: string) => /^https?:\/\/[^\s/]\S*$/i.test(text);

interface Props {
  url: string;
  /** It stands in a grid, which has one tab stop for all its cells. */
  inGrid?: boolean;
  children?: ComponentChildren;
}

/** Has no `href`: a sandboxed frame cannot follow one, and would lose its page in trying. */
export function Link({ url, inGrid, children }: Props) {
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
      tabIndex={inGrid ? -1 : 0}
      title={url}
      onClick={onClick}
      onKeyDown={(event) => event.key === "Enter" && onClick(event)}
    >
      {children ?? url}
    </span>
  );
}
