import { Check } from "lucide-preact";
import { ContentView, ErrorView } from "../../kit/content/ContentView.tsx";
import type { Reading } from "../../kit/result/read.ts";
import { textBlock, textOf } from "../../kit/result/tool-result.ts";
import { EmptyState } from "./EmptyState.tsx";
import { t } from "./text.ts";

/** A result with no data: an error, nothing at all, or text and images as they came. */
export function TextPage({ reading: { blocks, isError } }: { reading: Reading }) {
  if (!isError && blocks.every((block) => textOf(block)?.trim() === "")) {
    return <EmptyState icon={Check}>{t("The tool returned no content.")}</EmptyState>;
  }
  return (
    <div class="page">
      {isError ? <ErrorView content={blocks} /> : <ContentView content={blocks} />}
    </div>
  );
}

export function Failure({ cause }: { cause: string }) {
  return <TextPage reading={{ blocks: [textBlock(cause)], isError: true }} />;
}
