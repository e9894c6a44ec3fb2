// What the names of a result's fields say about their job.
import { phraseOf } from "../labels.ts";

const bookkeeping =
  /\b(total|count|cursor|token|page|pages|paging|pagination|limit|offset|more|next|success|odata)\b|^(ok|meta|metadata|response metadata|links|took|timed out|shards|max score|object|kind|etag|expand|start at|max results|is last|incomplete results|request id|jsonrpc|extensions|done)$/;

/** Paging, totals and an API's own remarks, which stand around the data. */
export const isBookkeeping = (key: string) => bookkeeping.test(phraseOf(key));

/** A name that says only "the answer is in here". */
export const isEnvelope = (key: string) =>
  /^(data|results?|values?|records|rows|hits|items|edges|nodes|entries|list|content|documents|features|body|response|payload|output|d|_embedded)$/i.test(
    key,
  );

/** A field that makes its object a thing of its own. */
export const isIdentity = (key: string) => /^(id|uuid|name|title|code|number|key)$/i.test(key);
