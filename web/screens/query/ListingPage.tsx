import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Field, labelsOf } from "../../kit/field.ts";
import type { Json, JsonObject } from "../../kit/json.ts";
import { Scalar } from "../../kit/record/Scalar.tsx";
import { isBrief, type Listing } from "../../kit/result/listing.ts";
import { placeOf } from "../table/cells.ts";
import { Table } from "../table/Table.tsx";
import { RecordPage } from "../views/RecordPage.tsx";

interface Detail {
  title: string;
  value: JsonObject;
  field?: Field;
}

interface Props {
  listing: Listing;
  /** The control that loads further rows, while there are any. */
  more?: ComponentChildren;
}

/** A result's tables, with a row's detail in a panel over them. */
export function ListingPage({ listing, more }: Props) {
  const [detail, setDetail] = useState<Detail>();
  const frame = useRef<HTMLDivElement>(null);
  const titled = listing.lists.length > 1;

  function close() {
    const row = frame.current?.querySelector<HTMLElement>("[aria-current]");
    row?.focus({ preventScroll: true });
    setDetail(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape" || !detail) return;
    event.stopPropagation();
    close();
  }

  const facts = listing.rest.size > 0 && (
    <Facts
      listing={listing}
      onExpand={() => setDetail({ title: "Result", value: listing.rest, field: listing.field })}
    />
  );
  return (
    <div class="listing" role="none" ref={frame} onKeyDown={onKeyDown}>
      <div class="listing-tables">
        {titled && facts && <div class="table-bar">{facts}</div>}
        {listing.lists.map((list) => (
          <Table
            key={list.label}
            list={list}
            titled={titled}
            partial={more !== undefined}
            facts={!titled && facts}
            opened={detail?.value}
            onOpen={(value) => setDetail({ title: "Row detail", value, field: list.field })}
          />
        ))}
        {more}
      </div>
      {detail && (
        <aside class="detail" aria-label={detail.title}>
          <header class="page-bar">
            <h2>{detail.title}</h2>
            <button
              type="button"
              class="button ghost small icon"
              aria-label="Close"
              onClick={close}
            >
              <X size={16} aria-hidden="true" />
            </button>
          </header>
          <RecordPage value={detail.value} field={detail.field} />
        </aside>
      )}
    </div>
  );
}

const maxFacts = 6;

/** The result's other fields. Those that do not fit on a line are a click away. */
function Facts({
  listing: { lists, rest, field },
  onExpand,
}: {
  listing: Listing;
  onExpand(): void;
}) {
  const repeatsCount = ([name, value]: [string, Json]) =>
    /^(total|count)$/.test(name) && lists.length === 1 && `${value}` === `${lists[0]?.rows.length}`;
  const entries = [...rest].filter((entry) => !repeatsCount(entry));
  const labels = labelsOf(rest.keys(), field);
  const brief = entries.filter(isBrief).slice(0, maxFacts);
  return (
    <>
      <dl class="facts">
        {brief.map(([name, value]) => (
          <div key={name}>
            <dt>{labels.get(name)}</dt>
            <dd>
              <Scalar value={value} place={placeOf(rest, name, field)} />
            </dd>
          </div>
        ))}
      </dl>
      {brief.length < entries.length && (
        <button type="button" class="button ghost small" onClick={onExpand}>
          More fields
        </button>
      )}
    </>
  );
}
