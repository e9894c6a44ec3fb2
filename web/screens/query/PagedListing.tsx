import { useState } from "preact/hooks";
import type { Descriptor, Paging } from "../../kit/result/descriptor.ts";
import { type Listing, listingOf } from "../../kit/result/listing.ts";
import { readResult, type ToolResult, textOf } from "../../kit/result/read.ts";
import { causeOf, type Host } from "../app/host.ts";
import { ListingPage } from "./ListingPage.tsx";

interface Props {
  host: Host;
  first: Listing;
  descriptor?: Descriptor;
}

/** A listing that grows by a page at a time, where the descriptor names cursor paging. */
export function PagedListing({ host, first, descriptor }: Props) {
  const [listing, setListing] = useState(first);
  const [loading, setLoading] = useState(false);
  const [failure, setFailure] = useState("");
  const paging = descriptor?.paging;
  if (!paging) return <ListingPage listing={first} />;

  const cursor = listing.rest.get(paging.next);
  const rest = new Map(listing.rest);
  rest.delete(paging.next);
  if (typeof cursor !== "string" || cursor === "") {
    return <ListingPage listing={{ ...listing, rest }} />;
  }

  const loadMore = async () => {
    if (loading) return;
    setLoading(true);
    setFailure("");
    try {
      setListing(extended(listing, await host.nextPage(paging, cursor), paging, descriptor));
    } catch (error) {
      setFailure(`Could not load more rows. ${causeOf(error)}`);
    } finally {
      setLoading(false);
    }
  };
  const more = (
    <footer class="load-more">
      <button type="button" class="button small" aria-disabled={loading} onClick={loadMore}>
        {loading ? "Loading…" : "Load more"}
      </button>
      {failure && <p role="alert">{failure}</p>}
    </footer>
  );
  return <ListingPage listing={{ ...listing, rest }} more={more} />;
}

function extended(listing: Listing, result: ToolResult, paging: Paging, descriptor: Descriptor) {
  if (result.isError) throw new Error(result.content.map(textOf).join(" "));
  const { data } = readResult(result);
  const page = data === undefined ? undefined : listingOf(data, "query", descriptor);
  const [loaded] = listing.lists;
  const added = page?.lists[0];
  if (!page || !loaded || !added) throw new Error("The tool's answer holds no list.");
  if (page.rest.get(paging.next) === listing.rest.get(paging.next)) {
    throw new Error("The tool gave the same cursor again.");
  }
  // Some tools send their totals with the first page only.
  const rest = new Map([...listing.rest, ...page.rest]);
  rest.set(paging.next, page.rest.get(paging.next) ?? null);
  return { ...listing, rest, lists: [{ ...loaded, rows: loaded.rows.concat(added.rows) }] };
}
