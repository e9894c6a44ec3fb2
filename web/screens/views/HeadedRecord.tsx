import { type Field, labelsOf, propertyOf } from "../../kit/field.ts";
import { isObject, type Json, type JsonObject } from "../../kit/json.ts";
import { RecordView } from "../../kit/record/RecordView.tsx";
import { Scalar } from "../../kit/record/Scalar.tsx";

const maxHeadline = 100;

/** A record whose title, name or number, if it has one, stands above the rest with its status. */
export function HeadedRecord({ value, field }: { value: Json; field?: Field }) {
  const keys = isObject(value) ? headlineKeys(value) : [];
  if (!isObject(value) || keys.length === 0) return <RecordView value={value} field={field} />;
  const labels = labelsOf(keys, field);
  const rest = new Map([...value].filter(([key]) => !keys.includes(key)));
  return (
    <>
      <dl class="headline">
        {keys.map((key) => (
          <div key={key}>
            <dt>{labels.get(key)}</dt>
            <dd>
              <Scalar
                value={String(value.get(key))}
                place={{ name: key, field: propertyOf(field, key) }}
              />
            </dd>
          </div>
        ))}
      </dl>
      {rest.size > 0 && <RecordView value={rest} field={field} />}
    </>
  );
}

function headlineKeys(record: JsonObject): string[] {
  const isBrief = (key: string) => {
    const value = record.get(key);
    return typeof value === "string" && value !== "" && value.length <= maxHeadline;
  };
  const name = ["title", "Title", "name", "Name", "summary", "subject", "number"].find(isBrief);
  const status = ["status", "Status"].find(isBrief);
  return name ? (status ? [name, status] : [name]) : [];
}
