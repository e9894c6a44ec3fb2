import { listingOf } from "../../kit/result/listing.ts";
import { Query } from "../query/Query.tsx";
import { RecordPage } from "./RecordPage.tsx";
import type { ScreenProps } from "./Screen.tsx";

export function RecordScreen({ reading }: ScreenProps) {
  const { data = null, descriptor } = reading;
  if (listingOf(data, "record", descriptor)) return <Query reading={reading} />;
  return <RecordPage value={data} field={descriptor?.output} />;
}
