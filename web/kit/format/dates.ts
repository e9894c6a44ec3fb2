const isoDate = /^\d{4}-\d\d-\d\d$/;
const isoInstant = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

/** The moment that an ISO 8601 date (at midnight UTC) or zoned time names, if `text` is one. */
export function timeOf(text: string): number | undefined {
  if (!isoDate.test(text) && !isoInstant.test(text)) return undefined;
  const day = text.slice(0, 10);
  // Date rolls 30 February over into March.
  if (day < "1000" || new Date(day).toJSON()?.slice(0, 10) !== day) return undefined;
  const time = Date.parse(text);
  return Number.isNaN(time) ? undefined : time;
}

/** Gives undefined for text that is no date. A plain date is the same day in every zone. */
export function dateFormatter(locale?: string, timeZone?: string) {
  const days = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
  const instants = new Intl.DateTimeFormat(locale, {
    dateStyle: "medium",
    timeStyle: "medium",
    timeZone,
  });
  return (text: string, format?: string): string | undefined => {
    if (format !== undefined && format !== "date" && format !== "date-time") return undefined;
    const time = timeOf(text);
    if (time === undefined) return undefined;
    return (isoDate.test(text) ? days : instants).format(time);
  };
}
