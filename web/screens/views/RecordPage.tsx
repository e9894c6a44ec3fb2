import { ArrowLeft } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Field } from "../../kit/field.ts";
import type { Json } from "../../kit/json.ts";
import { humanize } from "../../kit/labels.ts";
import { type Abridge, Abridging } from "../../kit/record/RecordView.tsx";
import { type Listing, listOf } from "../../kit/result/listing.ts";
import { ListingPage } from "../query/ListingPage.tsx";
import { HeadedRecord } from "./HeadedRecord.tsx";
import { useCount } from "./locale.ts";

const previewRows = 25;

/** A record. A long list in it shows its first rows, and opens as a table of its own. */
export function RecordPage({ value, field }: { value: Json; field?: Field }) {
  const count = useCount();
  const [opened, open] = useState<{ within: Json; listing: Listing }>();

  if (opened?.within === value) {
    return (
      <>
        <header class="page-bar">
          <h2>{opened.listing.lists[0]?.label}</h2>
          <button type="button" class="button ghost small" onClick={() => open(undefined)}>
            <ArrowLeft size={14} aria-hidden="true" />
            Back to the record
          </button>
        </header>
        <ListingPage listing={opened.listing} />
      </>
    );
  }

  const abridge: Abridge = {
    limit: previewRows,
    rest(items, place) {
      const show = () => {
        const list = listOf(humanize(place.name), items, place.field);
        open({ within: value, listing: { lists: [list], rest: new Map() } });
      };
      return (
        <button type="button" class="button small show-all" onClick={show}>
          Show all {count(items.length)}
        </button>
      );
    },
  };
  return (
    <div class="page">
      <Abridging.Provider value={abridge}>
        <HeadedRecord value={value} field={field} />
      </Abridging.Provider>
    </div>
  );
}
