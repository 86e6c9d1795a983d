import { addPeriods, type TimeGrain } from "@/lib/plan/periods";
import { usualStep } from "../stats/season";
import type { Point } from "../study/series";

/** The periods in a season's cycle: a day of hours, a week of days, and otherwise a year. */
export const CYCLES: Record<TimeGrain, number> = { hour: 24, day: 7, week: 52, month: 12, quarter: 4, year: 1 };

/** With a greater share of gaps, or a zero within this many usual steps, empty periods are part of the pattern. */
const RARE_GAPS = 0.125;
const STEPS_TO_ZERO = 3;

type Period = { start: number; value: number; known: boolean };
export type History = { periods: Period[]; gapsAreZero: boolean };

function interpolated(points: Point[], grain: TimeGrain): Period[] {
  const known = points.flatMap(({ start, value }) => (value === null ? [] : { start, value, known: true }));
  return known.flatMap((point, at) => {
    const filled = [point];
    const next = known[at + 1] ?? point;
    for (let start = addPeriods(point.start, grain, 1); start < next.start; start = addPeriods(start, grain, 1)) {
      const value = point.value + ((next.value - point.value) * (start - point.start)) / (next.start - point.start);
      filled.push({ start, value, known: false });
    }
    return filled;
  });
}

/** Nothing happened in gaps that are common, come back each cycle or lie near zero anyway. Others are lost data. */
function looksIdle(periods: Period[], cycle: number): boolean {
  const gaps = periods.filter(({ known }) => !known);
  const reach = STEPS_TO_ZERO * usualStep(periods.map(({ value }) => value));
  return (
    gaps.length > RARE_GAPS * periods.length ||
    gaps.every(({ value }) => Math.abs(value) <= reach) ||
    (cycle > 1 && periods.some(({ known }, at) => !known && periods[at + cycle]?.known === false))
  );
}

/** Every period from the first to the last. One without rows lies between its neighbours, or has a total of zero. */
export function historyOf(points: Point[], grain: TimeGrain, isTotal: boolean): History {
  const periods = interpolated(points, grain);
  const gapsAreZero = isTotal && looksIdle(periods, CYCLES[grain]);
  return { periods: periods.map((one) => (gapsAreZero && !one.known ? { ...one, value: 0 } : one)), gapsAreZero };
}
