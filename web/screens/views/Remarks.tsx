import { ContentView } from "../../kit/content/ContentView.tsx";
import { type Reading, textOf } from "../../kit/result/read.ts";
import { t } from "./text.ts";

const maxOpenText = 400;

/** What came with the data. Long text mostly retells it, and so starts folded. */
export function Remarks({ reading: { blocks, rounded } }: { reading: Reading }) {
  if (blocks.length === 0 && !rounded) return null;
  const isLong = (block: unknown) => (textOf(block)?.length ?? 0) > maxOpenText;
  const folded = blocks.filter(isLong);
  return (
    <div class="remarks">
      {rounded && (
        <p role="note">{t("The host may have rounded the largest numbers in this result.")}</p>
      )}
      <ContentView content={blocks.filter((block) => !isLong(block))} />
      {folded.length > 0 && (
        <details>
          <summary>{t("Text from the tool")}</summary>
          <ContentView content={folded} />
        </details>
      )}
    </div>
  );
}
