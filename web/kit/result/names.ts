// What the names of a result's fields say about their job.
import { phraseOf } from "../labels.ts";

const counting =
  /\b(total|count|cursor|token|page|pages|paging|pagination|limit|offset|more|next)\b/;
const apiRemark =
  /\b(success|odata)\b|^(ok|meta|metadata|response metadata|links|took|timed out|shards|max score|object|kind|api version|etag|expand|start at|max results|is last|incomplete results|request id|jsonrpc|extensions|done|truncated)$/;

/** Paging, totals and an API's own remarks, which stand around the data. */
export function isBookkeeping(key: string) {
  const phrase = phraseOf(key);
  return counting.test(phrase) || apiRemark.test(phrase);
}

/** A field that only a page of rows has. */
export const isPaging = (key: string) =>
  /\b(cursor|has more|next page|next link|next token|page info|pagination|start at|total (count|size|results)|row count)\b/.test(
    phraseOf(key),
  );

/** A name that says only "the answer is in here". */
export const isEnvelope = (key: string) =>
  /^(data|results?|values?|records|rows|recordset|hits|edges|nodes|entries|documents|features|body|response|payload|output|d|_embedded)$/i.test(
    key,
  );

/** A field that makes its object a thing of its own. */
export const isIdentity = (key: string) => /^(_?id|uuid|name|title|code|number|key)$/i.test(key);

/** A field that the user must not miss, even beside rows. */
export const isTrouble = (key: string) => /^(errors?|warnings?|error_?messages?)$/i.test(key);
