import { revealed } from "../record/Scalar.tsx";
import { bare, endingOf } from "./hunks.ts";
import { t } from "./text.ts";
import "./decide.css";

interface Props {
  lines: string[];
  kind: "same" | "removed" | "added";
  /** The lines on the other side of the change. */
  others?: string[];
}

/** Lines of one side of a change. What tells a line from its counterpart is marked. */
export function DiffLines({ lines, kind, others = [] }: Props) {
  const Tag = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
  return (
    <>
      {lines.map((line, index) => {
        const other = others.length === lines.length ? others[index] : undefined;
        const [head, middle, tail] = around(bare(line), bare(other ?? line));
        const counterpart = other ?? (index === lines.length - 1 ? others.at(-1) : undefined);
        return (
          <Tag key={index} class="diff-line">
            {kind !== "same" && (
              <span class="visually-hidden">{t(kind === "added" ? "Added:" : "Removed:")}</span>
            )}
            {shown(head)}
            {middle && <mark>{shown(middle)}</mark>}
            {shown(tail)}
            {counterpart && endingOf(counterpart) !== endingOf(line) && (
              <span class="badge">{endingName(line)}</span>
            )}
          </Tag>
        );
      })}
    </>
  );
}

const endingName = (line: string) =>
  ({ "\r\n": "CRLF", "\n": "LF", "": t("No final newline") })[endingOf(line)];

/** Invisible characters are named, except the spaces and tabs that indent. */
function shown(text: string) {
  const core = text.trim();
  if (!core || /[^ \t]/.test(text.replace(core, "")))
    return /[^ \t]/.test(text) ? revealed(text) : text;
  const start = text.indexOf(core);
  return [text.slice(0, start), revealed(core), text.slice(start + core.length)];
}

/** Splits a line into the words that it shares with another at each end, and those between. */
function around(line: string, other: string): [string, string, string] {
  if (line === other) return [line, "", ""];
  const words = (text: string) => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];
  const [ours, theirs] = [words(line), words(other)];
  const most = Math.min(ours.length, theirs.length);
  let head = 0;
  while (head < most && ours[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < most && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const part = (from: number, to?: number) => ours.slice(from, to).join("");
  return [part(0, head), part(head, ours.length - tail), part(ours.length - tail)];
}
