import { addPeriods, cellOfTime, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { summariseWithItems } from "@/lib/query/lower/items";
import { isRealDate } from "@/lib/query/resolve/coverage";
import { partialEnds } from "@/lib/query/resolve/partial-periods";
import { countRows, type Expr, notBlank } from "@/lib/tree/expr";
import { limit, sort } from "@/lib/tree/rel";
import { periodOf } from "@/lib/tree/time";
import { figure } from "./present";
import type { Study } from "./study";

/** `start` is the period's first moment. */
export type Point = { start: number; value: number | null; rows: number };

const MOST_PERIODS = 800;

export function periodName(start: number, grain: TimeGrain): Message {
  return figure(cellOfTime(start), { type: "datetime", grain });
}

async function pointsOf(study: Study, time: Field, grain: TimeGrain, aggregate: Expr): Promise<Point[]> {
  const [key, dated] = isTemporal(time) ? [periodOf(time, grain), isRealDate(time)] : [time, notBlank(time)];
  const periods = summariseWithItems(study.population.rows(dated), [key], [aggregate, countRows()]);
  const rows = await study.ask(limit(sort(periods, [{ by: periods.columns[0] as Expr, desc: true }]), MOST_PERIODS));
  return rows.reverse().map(([period, value, count]) => ({
    start: timeOf(isTemporal(time) ? String(period) : `${String(period).padStart(4, "0")}-01-01`),
    value: value === null ? null : Number(value),
    rows: Number(count),
  }));
}

/** An aggregate in each of the latest whole periods that have rows. A partial period at either end would fake a fall. */
export async function wholePeriods(
  study: Study,
  time: Field,
  grain: TimeGrain,
  aggregate: Expr,
): Promise<{ points: Point[]; notes: Message[] }> {
  const all = await pointsOf(study, time, grain, aggregate);
  const [first, last] = [all[0], all.at(-1)];
  if (!first || !last) return { points: [], notes: [] };
  const ends = await partialEnds(time, { grain }, [first.start, last.start], study.population);
  const partial = [ends.first ? first : [], ends.last ? last : []].flat();
  const oldest = addPeriods(last.start, grain, 1 - MOST_PERIODS);
  return {
    points: all.filter((point) => !partial.includes(point) && point.start >= oldest),
    notes: partial.map(({ start }) => msg("stat-partial-period", { period: periodName(start, grain) })),
  };
}
