import type { JsonObject } from "../../kit/json.ts";
import { describeRelative } from "../../kit/relative-dates.ts";
import { dateConditions, datesFor, dayOf, periods, type Relative, relativeFor } from "./dates.ts";
import { t } from "./text.ts";
import { labelsFor, type Tool } from "./tool.ts";

interface Props {
  tool: Tool;
  args: JsonObject;
  today: string;
  relative: Relative;
  onChange(relative: Relative): void;
}

/** The relative date of each end. An end without one stays as it is. */
type Ends = readonly (string | undefined)[];

/** For each date or period among the conditions: as it is now, or moving with the calendar. */
export function DateChoices({ tool, args, today, relative, onChange }: Props) {
  const conditions = dateConditions(tool, args);
  const labels = labelsFor(
    tool,
    conditions.map(({ name }) => name),
  );
  return conditions.map(({ name, to }) => {
    const names = to === undefined ? [name] : [name, to];
    const days = names.map((name) => dayOf(args, name));
    const chosen = names.map((name) => relative[name]);
    const worded = (ends: Ends) =>
      ends.map((end) => (end ? describeRelative(end) : "…")).join(" – ");
    const own = days.map((day) => day && relativeFor(day, today));
    const offers: [text: string, ends: Ends][] = [
      [t(days.some(Boolean) ? "Always these dates" : "Not set"), names.map(() => undefined)],
      ...(to === undefined
        ? datesFor(days[0], today).map((date): [string, Ends] => [worded([date]), [date]])
        : Object.entries(periods).map(([text, ends]): [string, Ends] => [
            t(text as keyof typeof periods),
            ends,
          ])),
      [worded(own), own],
      [worded(chosen), chosen],
    ];
    const keys = offers.map(([, ends]) => String(ends));
    const choose = (key: string) => {
      const others = Object.entries(relative).filter(([name]) => !names.includes(name));
      const ends = offers[keys.indexOf(key)]?.[1] ?? [];
      const entries = names.flatMap((name, at) => (ends[at] ? [[name, ends[at]]] : []));
      onChange(Object.fromEntries([...others, ...entries]));
    };
    const label = labels.get(name) ?? name;
    return (
      <label key={name}>
        {to !== undefined && /^(from|start|since|after)$/i.test(label) ? t("Period") : label}
        <select
          value={String(chosen)}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {offers.map(
            ([text], at) =>
              keys.indexOf(keys[at] ?? "") === at && (
                <option key={keys[at]} value={keys[at]}>
                  {text}
                </option>
              ),
          )}
        </select>
      </label>
    );
  });
}
