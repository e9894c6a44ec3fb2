import { CircleAlert, File, Link2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Link } from "./Link.tsx";
import { TextView } from "./TextView.tsx";
import { t } from "./text.ts";
import "./content.css";

type Block = Record<string, unknown>;

const blockOf = (value: unknown): Block => (typeof value === "object" ? { ...value } : {});
const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

/**
 * The `content` of a tool's result, as plain objects. Blocks need no checking first: one that is
 * malformed or of an unknown type is named as such. Nothing is fetched, and markup stays text.
 */
export function ContentView({ content }: { content: readonly unknown[] }) {
  return (
    <div class="content">
      {content.map((block, index) => (
        <BlockView key={index} block={blockOf(block)} />
      ))}
    </div>
  );
}

/** The `content` of a result with `isError`. */
export function ErrorView({ content }: { content: readonly unknown[] }) {
  return (
    <div class="content-error" role="alert">
      <CircleAlert size={16} aria-hidden="true" />
      {content.length ? (
        <ContentView content={content} />
      ) : (
        t("The tool failed and gave no reason.")
      )}
    </div>
  );
}

function BlockView({ block }: { block: Block }) {
  const { type, text, data, mimeType } = block;
  if (type === "text" && typeof text === "string") return <TextView text={text} />;
  if ((type === "image" || type === "audio") && typeof data === "string") {
    return <Binary data={data} mimeType={textOf(mimeType)} />;
  }
  if (type === "resource") return <Embedded resource={blockOf(block.resource)} />;
  if (type === "resource_link") return <Resource icon={<Link2 size={16} />} about={block} />;
  return (
    <p class="content-note">
      {t("Content of type “{type}” cannot be shown.", { type: textOf(type) ?? "unknown" })}
    </p>
  );
}

function Binary({ data, mimeType = "" }: { data: string; mimeType?: string }) {
  const kind = /^(image|audio)\/[\w.+-]+/.exec(mimeType);
  const src = `data:${kind?.[0]};base64,${data}`;
  if (kind?.[1] === "image")
    return <img src={src} alt={t("Result of the tool ({type})", { type: kind[0] })} />;
  // biome-ignore lint/a11y/useMediaCaption: MCP carries no captions for audio.
  if (kind?.[1] === "audio") return <audio src={src} controls />;
  const bytes = Math.floor((data.replace(/=?=$/, "").length * 3) / 4);
  return (
    <p class="content-note">
      {t("Binary data, {count} byte|Binary data, {count} bytes", { count: bytes })}
    </p>
  );
}

function Embedded({ resource }: { resource: Block }) {
  const { text, blob, mimeType } = resource;
  return (
    <Resource icon={<File size={16} />} about={resource}>
      {typeof text === "string" && <TextView text={text} />}
      {typeof blob === "string" && <Binary data={blob} mimeType={textOf(mimeType)} />}
    </Resource>
  );
}

interface ResourceProps {
  icon: ComponentChildren;
  about: Block;
  children?: ComponentChildren;
}

function Resource({ icon, about, children }: ResourceProps) {
  const name = textOf(about.title) ?? textOf(about.name);
  const description = textOf(about.description);
  const mimeType = textOf(about.mimeType);
  return (
    <figure class="content-resource">
      <figcaption>
        {icon}
        {name && <strong>{name}</strong>}
        <code>
          <Link url={textOf(about.uri) ?? ""} />
        </code>
        {mimeType && <span class="badge">{mimeType}</span>}
      </figcaption>
      {description && <p class="content-note">{description}</p>}
      {children}
    </figure>
  );
}
