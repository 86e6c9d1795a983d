import { valuesOf } from "@/lib/plan/edits";
import { DAY, parsePeriod, parseSymbolicPeriod, periodAround, type TimeGrain, timeOf } from "@/lib/plan/periods";
import type { Filter } from "@/lib/plan/plan";

/** The periods that a table's figures are kept by. They begin `shift` days (weeks) or months after the calendar's. */
export type Kept = { grain: TimeGrain; shift?: number };

/** It ends a week, a month and a year, so a relative period that cuts here does so whatever the data. */
const END_OF_ALL = timeOf("2023-12-31");

export function startsPeriod(time: number, { grain, shift = 0 }: Kept): boolean {
  const [moved, opens] = grain === "week" ? [time - shift * DAY] : [time, shift + 1];
  return periodAround(moved, grain, opens).start === moved;
}

/** The moments at which a filter on dates starts or stops. `latest` is the data's last day. */
export function edgesOf(filter: Filter, fiscalStart: number, latest = END_OF_ALL): number[] {
  const { op, key } = filter;
  // A clicked period is a whole one.
  return (key ? [] : valuesOf(filter)).flatMap((value, at) => {
    const text = String(value);
    const period = parseSymbolicPeriod(text, fiscalStart)?.(latest) ?? parsePeriod(text, fiscalStart);
    const instant = timeOf(text.trim().replace(" ", "T").replace(/Z$/, ""));
    const { start, end } = period ?? { start: instant, end: instant };
    const edges = { between: [at ? end : start], gte: [start], lt: [start], gt: [end], lte: [end] }[op as string];
    return (edges ?? [start, end]).filter(Number.isFinite);
  });
}

/** Whether a filter takes a weekday or the like out of each period. */
export function picksWithin({ part }: Filter, { grain }: Kept): boolean {
  if (!part || grain === "hour") return false;
  return !(part === "month_of_year" ? grain === "month" || grain === "day" : part === "weekday" && grain === "day");
}
