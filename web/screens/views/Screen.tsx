import { Ban, Check, Hourglass } from "lucide-preact";
import { useErrorBoundary, useMemo } from "preact/hooks";
import { ContentView, ErrorView } from "../../kit/content/ContentView.tsx";
import { Formatting, localized } from "../../kit/format/formatter.ts";
import type { ScreenKind } from "../../kit/result/descriptor.ts";
import { listingOf } from "../../kit/result/listing.ts";
import { type Reading, readResult, type ToolResult, textOf } from "../../kit/result/read.ts";
import { causeOf, type Host } from "../app/host.ts";
import { EmptyState } from "./EmptyState.tsx";
import { Locale } from "./locale.ts";
import { PagedListing } from "./PagedListing.tsx";
import { RecordPage } from "./RecordPage.tsx";
import "./views.css";

interface Props {
  host: Host;
  kind: ScreenKind;
}

export function Screen({ host, kind }: Props) {
  const [error] = useErrorBoundary();
  const locale = host.locale.value;
  const timeZone = host.timeZone.value;
  const format = useMemo(() => localized(locale, timeZone), [locale, timeZone]);
  return (
    <main class="screen">
      <Locale.Provider value={locale}>
        <Formatting.Provider value={format}>
          {error ? (
            <Failure cause={`This result cannot be drawn: ${causeOf(error)}`} />
          ) : (
            <Call host={host} kind={kind} />
          )}
        </Formatting.Provider>
      </Locale.Provider>
    </main>
  );
}

function Failure({ cause }: { cause: string }) {
  return (
    <div class="page">
      <ErrorView content={[{ type: "text", text: cause }]} />
    </div>
  );
}

function Call({ host, kind }: Props) {
  const call = host.call.value;
  switch (call.is) {
    case "waiting":
      return <EmptyState icon={Hourglass}>Waiting for the result…</EmptyState>;
    case "cancelled":
      return <EmptyState icon={Ban}>Cancelled{call.reason && `: ${call.reason}`}</EmptyState>;
    case "broken":
      return <Failure cause={call.cause} />;
    case "done":
      if (!call.result.isError) return <Result host={host} kind={kind} result={call.result} />;
      return (
        <div class="page">
          <ErrorView content={call.result.content} />
        </div>
      );
  }
}

function Result({ host, kind, result }: Props & { result: ToolResult }) {
  const reading = useMemo(() => readResult(result), [result]);
  const { data, blocks, descriptor } = reading;
  const listing = useMemo(
    () => (data === undefined ? undefined : listingOf(data, kind, descriptor)),
    [data, kind, descriptor],
  );
  if (data === undefined) {
    if (blocks.every((block) => textOf(block) === "")) {
      return <EmptyState icon={Check}>The tool returned no content.</EmptyState>;
    }
    return (
      <div class="page">
        <ContentView content={blocks} />
      </div>
    );
  }
  return (
    <>
      <Remarks reading={reading} />
      {listing ? (
        <PagedListing host={host} first={listing} descriptor={descriptor} />
      ) : (
        <RecordPage value={data} field={descriptor?.output} />
      )}
    </>
  );
}

const maxOpenText = 400;

/** What came with the data. Long text mostly retells it, and so starts folded. */
function Remarks({ reading: { blocks, rounded } }: { reading: Reading }) {
  if (blocks.length === 0 && !rounded) return null;
  const isLong = (block: unknown) => (textOf(block)?.length ?? 0) > maxOpenText;
  const folded = blocks.filter(isLong);
  return (
    <div class="remarks">
      {rounded && <p role="note">The host may have rounded the largest numbers in this result.</p>}
      <ContentView content={blocks.filter((block) => !isLong(block))} />
      {folded.length > 0 && (
        <details>
          <summary>Text from the tool</summary>
          <ContentView content={folded} />
        </details>
      )}
    </div>
  );
}
