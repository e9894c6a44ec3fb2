// What file servers print: "[FILE] a.txt" listings, one path to a line, and several files in one.
import { type Json, JsonNumber, type JsonObject } from "../../json.ts";
import type { LineReader } from "./found.ts";

const entry = /^\[(FILE|DIR)\] (.+)$/;
const size = / (\d+(?:\.\d+)?) (B|KB|MB|GB|TB)$/;
const absolutePath = /^(?:~?\/[^\s/*]|[A-Za-z]:\\)(?:(?!: |:\d)[^\t<>|"])*$/;

export const readFiles: LineReader = (lines, at) => {
  const pattern = [entry, absolutePath].find((pattern) =>
    pattern.test(lines[at]?.slice(0, 4096) ?? ""),
  );
  if (!pattern || lines[at]?.endsWith(":")) return undefined;
  let end = at;
  while (pattern.test(lines[end]?.slice(0, 4096) ?? "")) end++;
  const run = lines.slice(at, end);
  if (pattern === absolutePath) {
    if (run.length < 2) return undefined;
    return { value: run.map((path) => new Map([["path", path]])), format: "files", end };
  }
  const sized = lines.slice(end, end + 3).some((line) => line.startsWith("Combined size: "));
  return { value: run.map((line) => entryOf(line, sized)), format: "files", end };
};

function entryOf(line: string, sized: boolean): JsonObject {
  const [, tag, rest = ""] = entry.exec(line) ?? [];
  const measure = sized && tag === "FILE" ? size.exec(rest) : null;
  const row = new Map<string, Json>([
    ["name", sized ? rest.slice(0, measure?.index).trimEnd() : rest],
    ["type", tag === "DIR" ? "directory" : "file"],
  ]);
  if (!measure) return row;
  // "1.21 KB" cannot be sorted or summed.
  const [text, amount, unit = ""] = measure;
  const bytes = Math.round(Number(amount) * 1024 ** "BKMGT".indexOf(unit.charAt(0)));
  return row.set("size", text.trim()).set("approximate_bytes", new JsonNumber(String(bytes)));
}

const fileHeading = /^([^\s:][^\n]{0,4096}?):(?:\n| (?=Error - ))/;

/** Several files, each under its path and with `---` between them, as embedded resources. */
export function filesIn(text: string): object[] | undefined {
  const files = text.split("\n---\n").reduce<{ uri: string; text: string }[]>((files, piece) => {
    const [heading = "", uri = ""] = fileHeading.exec(piece) ?? [];
    const last = files.at(-1);
    if (/^(\/|[A-Za-z]:\\)|^\S+\.\w+$/.test(uri))
      files.push({ uri, text: piece.slice(heading.length) });
    else if (last) last.text += `\n---\n${piece}`;
    else files.push({ uri: "", text: piece });
    return files;
  }, []);
  if (files.length < 2 || !files[0]?.uri) return undefined;
  return files.map((resource) => ({ type: "resource", resource }));
}
