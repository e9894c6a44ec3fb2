// Tells source code and documents, which only look like data in places, from results.
const linesSampled = 400;
const keyword =
  /^(import |from \S+ import |export |#include|#pragma|#!\/|def |class \w+|function |const |let |var |package |using |namespace |(try|except\b.*):$|fn |func |@\w+[ (]|\/\/ |\/\*|""")/;
const statement = /^[^";]*;$|^ *[^"{ ][^"{]* \{$|^[^"]*\);$/;
const heading = /^#{1,6} \S|^={3,}$/;
/** More prose than this under several headings is a document. */
const maxProseUnderHeadings = 400;

const sampleOf = (text: string) => text.split("\n", linesSampled).filter((line) => line !== "");

export function isSource(text: string): boolean {
  const lines = sampleOf(text);
  const count = lines.filter(
    (line) => line.length < 200 && (keyword.test(line) || statement.test(line)),
  ).length;
  return count >= 2 && count * (count > 3 ? 25 : 3) >= lines.length;
}

/** Markdown with front matter, or with several headings and much prose. */
export function isWriting(text: string, prose = text): boolean {
  if (/^---\n\w+: [\s\S]{0,2000}?\n---\n+(?!\w+: |$)/.test(text)) return true;
  const headings = sampleOf(text).filter((line) => heading.test(line));
  return headings.length > 1 && prose.length > maxProseUnderHeadings;
}
