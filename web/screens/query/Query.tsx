import type { ComponentChildren } from "preact";
import type { JsonObject } from "../../kit/json.ts";
import { listingOf } from "../../kit/result/listing.ts";
import type { Reading } from "../../kit/result/read.ts";
import { RecordPage } from "../views/RecordPage.tsx";
import { ListingPage } from "./ListingPage.tsx";

export interface QueryProps {
  reading: Reading;
  /** Replaces the built-in row detail. */
  onOpenRow?(row: JsonObject): void;
  /** Controls for the one row that is selected. */
  rowActions?(row: JsonObject): ComponentChildren;
  /** Further controls beside the table's own. */
  toolbar?: ComponentChildren;
  /** A change runs the query again, with the conditions of its last run. */
  refreshKey?: unknown;
}

/** The whole query screen. It needs a `HostContext`. */
export function Query({ reading: { data = [], descriptor } }: QueryProps) {
  const listing = listingOf(data, "query", descriptor);
  return listing ? (
    <ListingPage listing={listing} />
  ) : (
    <RecordPage value={data} field={descriptor?.output} />
  );
}
