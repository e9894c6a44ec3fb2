// Dates that move with the calendar, as a saved view holds them: "today-7d", "startOfMonth-1m".
import { locale, translator } from "./i18n.ts";

const t = translator({
  "Start of {period}": "{period} 첫날",
  "End of {period}": "{period} 마지막 날",
  "Start of the {unit}, {when}": "{when} 기준 {unit} 첫날",
  "End of the {unit}, {when}": "{when} 기준 {unit} 마지막 날",
  week: "주",
  month: "달",
  year: "해",
});

const grammar = /^(?:today|(start|end)Of(Week|Month|Year))(?:([+-]\d{1,3})([dwmy]))?$/;
const units = { d: "day", w: "week", m: "month", y: "year" } as const;

function parse(expression: string) {
  const match = grammar.exec(expression);
  if (!match) return undefined;
  const [, edge, period, count = "0", unit] = match;
  const span = period?.toLowerCase() as "week" | "month" | "year" | undefined;
  const step = units[unit as keyof typeof units] ?? span ?? "day";
  return { isStart: edge === "start", span, count: Number(count), step };
}

const utc = (year: number, month: number, day: number) => new Date(Date.UTC(year, month, day));
const partsOf = (date: Date) =>
  [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()] as const;

/** Both dates are YYYY-MM-DD. The offset moves today first, and weeks start on Monday. */
export function resolveRelative(expression: string, today: string): string | undefined {
  const parsed = parse(expression);
  if (!parsed) return undefined;
  const { isStart, span, count, step } = parsed;
  let [year, month, day] = partsOf(new Date(today));
  if (step === "day" || step === "week") day += count * (step === "week" ? 7 : 1);
  else {
    month += count * (step === "year" ? 12 : 1);
    day = Math.min(day, utc(year, month + 1, 0).getUTCDate());
  }
  let date = utc(year, month, day);
  [year, month, day] = partsOf(date);
  const monday = day - ((date.getUTCDay() + 6) % 7);
  if (span === "week") date = utc(year, month, isStart ? monday : monday + 6);
  if (span === "month") date = isStart ? utc(year, month, 1) : utc(year, month + 1, 0);
  if (span === "year") date = isStart ? utc(year, 0, 1) : utc(year, 11, 31);
  return date.toISOString().slice(0, 10);
}

/** Such as "7 days ago" or "Start of last month". */
export function describeRelative(expression: string): string {
  const parsed = parse(expression);
  if (!parsed) return expression;
  const { isStart, span, count, step } = parsed;
  const when = new Intl.RelativeTimeFormat(locale.value, { numeric: "auto" }).format(count, step);
  if (!span) return when.charAt(0).toUpperCase() + when.slice(1);
  if (span === step && Math.abs(count) <= 1) {
    return t(isStart ? "Start of {period}" : "End of {period}", { period: when });
  }
  const text = isStart ? "Start of the {unit}, {when}" : "End of the {unit}, {when}";
  return t(text, { unit: t(span), when });
}

/** Gives a moment's day as YYYY-MM-DD, in the zone or else the browser's. */
export function dayIn(timeZone?: string) {
  const digits = { year: "numeric", month: "2-digit", day: "2-digit" } as const;
  const format = new Intl.DateTimeFormat("en-US", { ...digits, timeZone });
  return (moment: Date | number) => format.format(moment).replace(/(..)\/(..)\/(.*)/, "$3-$1-$2");
}
