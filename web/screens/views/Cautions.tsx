import { TriangleAlert } from "lucide-preact";
import type { Reading } from "../../kit/result/read.ts";
import { formatName } from "./formats.ts";
import { t } from "./text.ts";

/** The ways in which what is shown may differ from what the tool meant. */
export function cautionsOf({ rounded, garbled, unreadable }: Reading): string[] {
  return [
    rounded && t("The host may have rounded the largest numbers in this result."),
    garbled && t("Each � stands for bytes that are not valid UTF-8."),
    unreadable &&
      t("This looks like {format}, but is cut short or irregular, so it is shown as text.", {
        format: formatName(unreadable),
      }),
  ].filter((caution) => typeof caution === "string");
}

export function Cautions({ reading }: { reading: Reading }) {
  return cautionsOf(reading).map((caution) => (
    <p key={caution} class="caution" role="note">
      <TriangleAlert size={14} aria-hidden="true" />
      {caution}
    </p>
  ));
}
