import { dialectOf } from "@/lib/engines/dialect";
import { cellOfTime, DAY, periodAround, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { lookUp } from "../run/look-up";
import { type Field, literal, profileOf } from "../scope/field";
import { tableSql } from "../scope/joins";
import { coverageOf } from "./coverage";
import type { Population } from "./population";

// The one rule, for every tool, of whether the rows cover a period from end to end.

/** Warnings for the first and the last of some periods, where the data or a filter takes in only part of it. */
export type PartialEnds = { first?: Message; last?: Message };

/** The moments of the column's first and last rows, and how long it can be without a row when nothing is missing. */
type Extent = { first: number; last: number; pause: number };

/** Files often begin a few days into their first period, and days a little later than usual. This share is let pass. */
const TOLERANCE = 0.1;

async function extentOf(field: Field, context: RunContext): Promise<Extent | undefined> {
  const { min, max } = await coverageOf(field, context);
  if (typeof min !== "string" || typeof max !== "string") return undefined;
  const [first, last] = [timeOf(min), timeOf(max)];
  // Monthly figures dated the 1st are whole months: a period lacks something only if another date was due in it.
  const dates = profileOf(context.dataset, field)?.distinct ?? 0;
  const usualGap = dates > 1 ? Math.max(DAY, (last - first) / (dates - 1)) : Number.POSITIVE_INFINITY;
  return { first, last, pause: Math.min(1.5 * usualGap, usualGap + 4 * DAY) };
}

/** Whether only a weekend lies between the last day and `end`, in data that never has rows at weekends. */
async function onlyWeekendLeft(field: Field, lastDay: number, end: number, context: RunContext): Promise<boolean> {
  if (new Date(lastDay).getUTCDay() !== 5 || end > lastDay + 3 * DAY) return false;
  const weekday = dialectOf(context.engine.kind).weekday(field.sql);
  const sql = `select 1 from ${tableSql(context.dataset, field.table)} where ${weekday} > 5 limit 1`;
  return (await lookUp(context, sql)).length === 0;
}

/** Whether a day's rows begin later (`min`), or end earlier (`max`), than on every other day within a week of it. */
async function hasShortHours(field: Field, time: number, edge: "min" | "max", context: RunContext): Promise<boolean> {
  if (field.type !== "datetime") return false;
  const day = periodAround(time, "day").start;
  const [from, to] = [-6, 7].map((days) => literal(cellOfTime(day + days * DAY), field.type));
  const near = `${tableSql(context.dataset, field.table)} where ${field.sql} >= ${from} and ${field.sql} < ${to}`;
  const edges = await lookUp(context, `select ${edge}(${field.sql}) from ${near} group by cast(${field.sql} as date)`);
  const inwards = (moment: number): number => (edge === "min" ? 1 : -1) * (moment - periodAround(moment, "day").start);
  const others = edges.map(([cell]) => timeOf(String(cell))).filter((moment) => moment !== time);
  return others.length > 0 && inwards(time) > Math.max(...others.map(inwards)) + TOLERANCE * DAY;
}

/** A warning, if the data stops before the period of this grain that holds `time` is over. */
export async function unfinishedPeriod(
  field: Field,
  grain: TimeGrain,
  time: number,
  context: RunContext,
): Promise<Message | undefined> {
  const { start, end } = periodAround(time, grain);
  const extent = grain === "hour" ? undefined : await extentOf(field, context);
  if (!extent || extent.last < start || extent.last >= end) return undefined;
  const lastDay = periodAround(extent.last, "day").start;
  const unfinished =
    grain === "day"
      ? await hasShortHours(field, extent.last, "max", context)
      : lastDay + extent.pause < end && !(await onlyWeekendLeft(field, lastDay, end, context));
  if (!unfinished) return undefined;
  return msg("last-period-unfinished", { start: cellOfTime(start), grain, lastDay: cellOfTime(lastDay) });
}

async function begunLate(
  field: Field,
  grain: TimeGrain,
  time: number,
  context: RunContext,
): Promise<Message | undefined> {
  const { start, end } = periodAround(time, grain);
  const extent = grain === "hour" ? undefined : await extentOf(field, context);
  if (!extent || extent.first < start || extent.first >= end) return undefined;
  const late =
    grain === "day"
      ? await hasShortHours(field, extent.first, "min", context)
      : extent.first - start > Math.max(extent.pause, TOLERANCE * (end - start));
  if (!late) return undefined;
  return msg("first-period-partial", { start: cellOfTime(start), grain, firstDay: cellOfTime(extent.first) });
}

/** `first` and `last` are moments in the two periods. */
export async function partialEnds(
  field: Field,
  grain: TimeGrain,
  [first, last]: [number, number],
  { defaults, clauses }: Population,
  context: RunContext,
): Promise<PartialEnds> {
  const spans = [...defaults, ...clauses].flatMap(([only, alternative]) =>
    only?.span && !alternative && only.field.sql === field.sql ? only.span : [],
  );
  const cutByFilter = (time: number, edge: "start" | "end"): Message | undefined => {
    const { start, end } = periodAround(time, grain);
    const cut = spans.some(({ [edge]: at = start }) => at > start && at < end);
    return cut ? msg("period-cut", { start: cellOfTime(start), grain }) : undefined;
  };
  return {
    first: (await begunLate(field, grain, first, context)) ?? cutByFilter(first, "start"),
    last: (await unfinishedPeriod(field, grain, last, context)) ?? cutByFilter(last, "end"),
  };
}
