import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Field, labelsOf, propertyOf } from "../field.ts";
import type { Place } from "../format/formatter.ts";
import { isObject, isScalar, type Json, type JsonObject } from "../json.ts";
import { holdsAmounts, keysOf } from "./rows.ts";
import { Absent, revealed, Scalar } from "./Scalar.tsx";
import "./record.css";

export interface Abridge {
  /** How many items of a list to show. */
  limit: number;
  /** Follows a longer list, and gives a way to all its items. */
  rest(items: Json[], place: Place): ComponentChildren;
}

export const Abridging = createContext<Abridge | undefined>(undefined);

/**
 * Any JSON as labelled values: nested objects as sections, lists of objects as tables.
 * Every value is shown, in full and as written, unless `Abridging` or `Formatting` is provided.
 */
export function RecordView({ value, field }: { value: Json; field?: Field }) {
  return (
    <div class="record">
      <Value value={value} place={{ name: "", field }} />
    </div>
  );
}

function Value({ value, place }: { value: Json; place: Place }) {
  if (isScalar(value)) return <Scalar value={value} place={place} />;
  if (isObject(value)) {
    return value.size ? (
      <Fields object={value} place={place} />
    ) : (
      <Absent exactly="No fields" loosely="None" />
    );
  }
  if (value.length === 0) return <Absent exactly="Empty list" loosely="None" />;
  return <Items items={value} place={{ ...place, field: place.field?.items }} />;
}

function Items({ items, place }: { items: Json[]; place: Place }) {
  const abridge = useContext(Abridging);
  const shown = items.slice(0, abridge?.limit);
  return (
    <>
      {isTable(shown) ? (
        <Table rows={shown} place={place} />
      ) : (
        <ul class="record-list">
          {shown.map((item, index) => (
            <li key={index}>
              <Value value={item} place={place} />
            </li>
          ))}
        </ul>
      )}
      {shown.length < items.length && abridge?.rest(items, place)}
    </>
  );
}

const isFilled = (value: Json): value is JsonObject => isObject(value) && value.size > 0;
const isTable = (list: Json[]): list is JsonObject[] => list.length > 0 && list.every(isFilled);
const isSection = (value: Json) => isFilled(value) || (Array.isArray(value) && isTable(value));

/** A nested object's amounts are in the currency of the object around it, unless it names one. */
function placeIn(object: JsonObject, name: string, outer: Place): Place {
  const owner = object.has("currency") ? object : (outer.owner ?? object);
  return { name, field: propertyOf(outer.field, name), owner };
}

function Fields({ object, place }: { object: JsonObject; place: Place }) {
  const labels = labelsOf(object.keys(), place.field);
  const entries = Array.from(object, ([name, value]) => ({
    name,
    value,
    label: revealed(labels.get(name) ?? name),
    place: placeIn(object, name, place),
  }));
  const plain = entries.filter(({ value }) => !isSection(value));
  const sections = entries.filter(({ value }) => isSection(value));
  return (
    <>
      {plain.length > 0 && (
        <dl class="record-fields">
          {plain.map(({ name, value, label, place }) => (
            <div key={name} class={isWide(value) ? "wide" : undefined}>
              <dt title={place.field?.description ?? name}>{label}</dt>
              <dd>
                <Value value={value} place={place} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {sections.map(({ name, value, label, place }) => (
        <section key={name} class="record-section">
          <h3 title={place.field?.description ?? name}>
            {label}
            {Array.isArray(value) && <span class="record-count">{value.length}</span>}
          </h3>
          <Value value={value} place={place} />
        </section>
      ))}
    </>
  );
}

function isWide(value: Json): boolean {
  if (Array.isArray(value)) return value.some((item) => !isScalar(item) || isWide(item));
  return typeof value === "string" && (value.length > 60 || value.includes("\n"));
}

function Table({ rows, place }: { rows: JsonObject[]; place: Place }) {
  const columns = Array.from(labelsOf(keysOf(rows), place.field), ([name, label]) => ({
    name,
    label,
    align: holdsAmounts(rows, name) ? "end" : undefined,
  }));
  return (
    <div class="record-table">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, label, align }) => (
              <th
                key={name}
                scope="col"
                class={align}
                title={propertyOf(place.field, name)?.description ?? name}
              >
                {revealed(label)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(({ name, align }) => {
                const value = row.get(name);
                return (
                  <td key={name} class={align}>
                    {value !== undefined && (
                      <Value value={value} place={placeIn(row, name, place)} />
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
