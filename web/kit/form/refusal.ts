import type { Problem } from "./value.ts";

const mention = /(?:^|[:;] |\n)(([^\s:;.[]+)(?:\[\d+\]|\.[^\s:;.[]+)*): /g;

/**
 * Takes apart a refusal that names arguments, such as "Not valid: lines[2].price: too high; plant:
 * is required". `rest` is what it says besides.
 */
export function problemsIn(message: string, isArgument: (name: string) => boolean) {
  const marks: { path: string; start: number; end: number }[] = [];
  const search = new RegExp(mention);
  for (let found = search.exec(message); found; found = search.exec(message)) {
    const [whole, path = "", name = ""] = found;
    if (isArgument(name)) marks.push({ path, start: found.index, end: search.lastIndex });
    // The colon that ends a word which is no argument may lead to one that is.
    else search.lastIndex = found.index + whole.length - 2;
  }
  const problems = marks.map(
    ({ path, end }, at): Problem => ({ path, message: message.slice(end, marks[at + 1]?.start) }),
  );
  const start = marks[0]?.start;
  const isPreamble = start !== undefined && message[start] === ":";
  return { problems, rest: isPreamble ? "" : message.slice(0, start) };
}
