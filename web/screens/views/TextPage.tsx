import { Check } from "lucide-preact";
import { ContentView, ErrorView } from "../../kit/content/ContentView.tsx";
import type { Reading } from "../../kit/result/read.ts";
import { textBlock, textOf } from "../../kit/result/tool-result.ts";
import { Cautions } from "./Cautions.tsx";
import { EmptyState } from "./EmptyState.tsx";
import { Page } from "./Page.tsx";
import { t } from "./text.ts";

/** A result with no data: an error, nothing at all, or text and images as they came. */
export function TextPage({ reading }: { reading: Reading }) {
  const { blocks, isError } = reading;
  if (!isError && blocks.every((block) => textOf(block)?.trim() === "")) {
    return <EmptyState icon={Check}>{t("The tool returned no content.")}</EmptyState>;
  }
  return (
    <Page>
      <Cautions reading={reading} />
      {isError ? <ErrorView content={blocks} /> : <ContentView content={blocks} />}
    </Page>
  );
}

export function Failure({ cause }: { cause: string }) {
  return <TextPage reading={{ blocks: [textBlock(cause)], isError: true }} />;
}
