import { count, range } from "@/lib/base/lists";
import { cellOfTime, DAY, type Period, periodAround, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import { call, type Expr, isSame, literal } from "@/lib/tree/expr";
import { limit, sort, summarise, where } from "@/lib/tree/rel";
import { dayOf } from "@/lib/tree/time";
import type { Field } from "../bind/field";
import type { RunContext } from "../context";
import { lookUp } from "../run";
import { coverageOf, profileOfValues, valuesOf } from "./coverage";
import type { Population } from "./population";

// The one rule, for every tool, of whether the rows cover a period from end to end.

/** Warnings for the first and the last of some periods, where the data or a filter takes in only part of it. */
export type PartialEnds = { first?: Message; last?: Message };

/** Files often begin a few days into their first period, and days a little later than usual. This share is let pass. */
const TOLERANCE = 0.1;
/** A gap between dates is usual if this share of all gaps are as long. */
const USUAL = 0.05;
const MONTHS_OF_HABIT = 3;
const DAYS_LOOKED_AT = 400;

async function extentOf(field: Field, context: RunContext): Promise<{ first: number; last: number } | undefined> {
  const { min, max } = await coverageOf(field, context);
  return typeof min === "string" && typeof max === "string" ? { first: timeOf(min), last: timeOf(max) } : undefined;
}

function between(time: Expr, from: number, to: number): Expr[] {
  return [
    call("gte", time, literal(cellOfTime(from), time.type)),
    call("lt", time, literal(cellOfTime(to), time.type)),
  ];
}

/** The days that have rows at one end of the data, in order. */
async function daysNear(field: Field, edge: "first" | "last", context: RunContext): Promise<number[]> {
  const [values, extent] = [valuesOf(field, context), await extentOf(field, context)];
  if (!values || !extent) return [];
  const profile = field.type === "date" ? profileOfValues(field, context) : undefined;
  const days = summarise(
    where(values.rows, ...between(values.value, extent.first, periodAround(extent.last, "day").end)),
    [dayOf(values.value)],
    [],
  );
  const nearest = limit(
    sort(
      days,
      days.columns.map((by) => ({ by, desc: edge === "last" })),
    ),
    DAYS_LOOKED_AT,
  );
  const cells = profile?.complete ? profile.values.map(({ value }) => value) : (await lookUp(context, nearest)).flat();
  return cells
    .map((cell) => timeOf(String(cell)))
    .filter((day) => day >= extent.first - DAY && day <= extent.last)
    .sort((a, b) => a - b);
}

/**
 * Whether the data often goes as long without a row as from one day to another. Monthly figures dated the 1st are
 * whole months, and a shop may have a quiet day; but an office that is shut at weekends has no quiet Fridays.
 */
function isUsualGap(days: number[], from: number, to: number): boolean {
  const isWeekend = (day: number): boolean => new Date(day).getUTCDay() % 6 === 0;
  const lengths = (length: (start: number, end: number) => number): number[] =>
    days
      .slice(1)
      .map((day, at) => length(days[at] ?? day, day))
      .sort((a, b) => a - b);
  const calendar = (start: number, end: number): number => (end - start) / DAY;
  const working = (start: number, end: number): number =>
    1 +
    count(range(Math.min(calendar(start, end), DAYS_LOOKED_AT) - 1, 1), (offset) => !isWeekend(start + offset * DAY));
  const shutsAtWeekends = lengths(calendar)[Math.floor(days.length / 2) - 1] === 1 && !days.some(isWeekend);
  const length = shutsAtWeekends ? working : calendar;
  const gaps = lengths(length);
  const usual = gaps[Math.floor((1 - USUAL) * (gaps.length - 1))] ?? Number.POSITIVE_INFINITY;
  // Months differ in length.
  return length(from, to) <= usual + Math.min(3, Math.floor(usual / 9));
}

/** Books that are closed on the 28th have no later day in any month, however short their gaps are otherwise. */
export function endsAsUsual(days: number[], lastDay: number, end: number): boolean {
  const month = periodAround(lastDay, "month");
  const dateOf = (day: number): number => new Date(day).getUTCDate();
  const months = new Set(days.map((day) => periodAround(day, "month").start));
  const closesEarly =
    month.end === end && months.size > MONTHS_OF_HABIT && days.every((day) => dateOf(day) <= dateOf(lastDay));
  return closesEarly || isUsualGap(days, lastDay, end);
}

/** Whether a day's rows begin later (`min`), or end earlier (`max`), than on every other day within a week of it. */
async function hasShortHours(field: Field, time: number, edge: "min" | "max", context: RunContext): Promise<boolean> {
  const values = valuesOf(field, context);
  if (values?.value.type !== "datetime") return false;
  const { rows, value } = values;
  const day = periodAround(time, "day").start;
  const edges = await lookUp(
    context,
    summarise(where(rows, ...between(value, day - 6 * DAY, day + 7 * DAY)), [dayOf(value)], [call(edge, value)]),
  );
  const inwards = (moment: number): number => (edge === "min" ? 1 : -1) * (moment - periodAround(moment, "day").start);
  const others = edges.map(([, cell]) => timeOf(String(cell))).filter((moment) => moment !== time);
  return others.length > 0 && inwards(time) > Math.max(...others.map(inwards)) + TOLERANCE * DAY;
}

/** A warning, if the data stops before this period is over. */
export async function unfinishedPeriod(
  field: Field,
  period: Period,
  context: RunContext,
): Promise<Message | undefined> {
  const { start, end, step, fiscalStart } = period;
  const { grain } = step;
  const extent = grain === "hour" ? undefined : await extentOf(field, context);
  if (!extent || extent.last < start || extent.last >= end) return undefined;
  const lastDay = periodAround(extent.last, "day").start;
  const unfinished =
    grain === "day"
      ? await hasShortHours(field, extent.last, "max", context)
      : lastDay + DAY < end && !endsAsUsual(await daysNear(field, "last", context), lastDay, end);
  if (!unfinished) return undefined;
  return msg("last-period-unfinished", { start: cellOfTime(start), grain, fiscalStart, lastDay: cellOfTime(lastDay) });
}

async function begunLate(field: Field, period: Period, context: RunContext): Promise<Message | undefined> {
  const { start, end, step, fiscalStart } = period;
  const { grain } = step;
  const extent = grain === "hour" ? undefined : await extentOf(field, context);
  if (!extent || extent.first < start || extent.first >= end) return undefined;
  const late =
    grain === "day"
      ? await hasShortHours(field, extent.first, "min", context)
      : extent.first - start > TOLERANCE * (end - start) &&
        !isUsualGap(await daysNear(field, "first", context), start - DAY, periodAround(extent.first, "day").start);
  if (!late) return undefined;
  return msg("first-period-partial", {
    start: cellOfTime(start),
    grain,
    fiscalStart,
    firstDay: cellOfTime(extent.first),
  });
}

/** `moments` lie in the first and the last period. */
export async function partialEnds(
  field: Field,
  { grain, fiscalStart }: { grain: TimeGrain; fiscalStart?: number },
  moments: [number, number],
  { all, context }: Pick<Population, "all" | "context">,
): Promise<PartialEnds> {
  const spans = all.flatMap(([only, alternative]) =>
    only?.span && !alternative && isSame(only.field, field) ? only.span : [],
  );
  const [first, last] = moments.map((time) => periodAround(time, grain, fiscalStart)) as [Period, Period];
  const cutByFilter = ({ start, end }: Period, edge: "start" | "end"): Message | undefined => {
    const cut = spans.some(({ [edge]: at = start }) => at > start && at < end);
    return cut ? msg("period-cut", { start: cellOfTime(start), grain, fiscalStart }) : undefined;
  };
  return {
    first: (await begunLate(field, first, context)) ?? cutByFilter(first, "start"),
    last: (await unfinishedPeriod(field, last, context)) ?? cutByFilter(last, "end"),
  };
}

/** The first moment that the data doesn't cover, where its last period of this grain may be `unfinished`. */
export async function endOfData(
  field: Field,
  { grain, fiscalStart }: { grain: TimeGrain; fiscalStart?: number },
  context: RunContext,
): Promise<{ end: number; unfinished: boolean } | undefined> {
  const { last } = (await extentOf(field, context)) ?? {};
  if (last === undefined) return undefined;
  const period = periodAround(last, grain, fiscalStart);
  if (!(await unfinishedPeriod(field, period, context))) return { end: period.end, unfinished: false };
  const finer = { year: "month", quarter: "month", month: "day", week: "day", day: "hour", hour: "hour" } as const;
  return { end: (await endOfData(field, { grain: finer[grain] }, context))?.end ?? last, unfinished: true };
}
