// A model's Markdown. Elements are made from the parser's tokens, so no text is ever read as HTML.
import { Image } from "lucide-preact";
import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { type ComponentChild, type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Code } from "../../ui/parts.tsx";
import { t } from "../text.ts";
import "./markdown.css";

const parser = new MarkdownIt({ html: false, linkify: true }).use(cjkFriendly);
// Or a file's name, such as notes.md, would be a link to a site.
parser.linkify.set({ fuzzyLink: false });

export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => elements(parser.parse(text, {})), [text]);
  return (
    <div class="markdown" dir="auto">
      {content}
    </div>
  );
}

/** Tokens are flat: each that opens an element is followed by its content and one that closes it. */
function elements(tokens: Token[]): ComponentChild[] {
  let siblings: ComponentChild[] = [];
  const parents: { token: Token; siblings: ComponentChild[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      parents.push({ token, siblings });
      siblings = [];
    } else if (token.nesting === 0) {
      const inLink = parents.some(({ token }) => token.tag === "a");
      siblings.push(leaf(token, inLink));
    } else {
      const parent = parents.pop();
      parent?.siblings.push(branch(parent.token, siblings));
      siblings = parent?.siblings ?? siblings;
    }
  }
  return siblings;
}

const attribute = (token: Token, name: string) => `${token.attrGet(name) ?? ""}`;

function branch(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.type === "heading_open") {
    // Below the page's own heading and that of the reply.
    return h(`h${Math.min(Number(token.tag[1]) + 2, 6)}`, null, children);
  }
  switch (token.tag) {
    case "a":
      return (
        <Link address={attribute(token, "href")} bare={token.info === "auto"}>
          {children}
        </Link>
      );
    case "ol":
      return <ol start={Number(attribute(token, "start") || 1)}>{children}</ol>;
    case "table":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        <div class="markdown-table" tabIndex={0}>
          <table>{children}</table>
        </div>
      );
    case "th":
    case "td":
      return h(token.tag, { "data-align": attribute(token, "style").split(":")[1] }, children);
    default:
      return h(token.tag, null, children);
  }
}

function leaf(token: Token, inLink: boolean): ComponentChild {
  switch (token.type) {
    case "inline":
      return elements(token.children ?? []);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <CodeBlock language={token.info.trim()} text={token.content.replace(/\n$/, "")} />;
    case "image":
      return <Picture address={inLink ? "" : attribute(token, "src")} name={token.content} />;
    default:
      return token.content;
  }
}

interface LinkProps {
  address: string;
  /** Whether its text is the address. Other text is followed by where it really leads. */
  bare?: boolean;
  children: ComponentChildren;
}

/** Only a whole address on the web, or for mail, is a link. */
function Link({ address, bare, children }: LinkProps) {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const isSafe = url && ["https:", "http:", "mailto:"].includes(url.protocol) && !url.username;
  if (!isSafe) return <>{children}</>;
  return (
    <>
      <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
      {!bare && <span class="markdown-host"> ({url.host || url.pathname})</span>}
    </>
  );
}

/** Never fetched: the request alone could carry the conversation's data away. */
function Picture({ address, name }: { address: string; name: string }) {
  return (
    <Link address={address}>
      <Image size={14} aria-hidden="true" />
      {name || t("Image")}
    </Link>
  );
}

function CodeBlock({ language, text }: { language: string; text: string }) {
  return (
    <div class="markdown-code">
      <div>
        <span class="spacer clipped">{language}</span>
        <CopyButton label={t("Copy the code")} text={text} />
      </div>
      <Code text={text} />
    </div>
  );
}
