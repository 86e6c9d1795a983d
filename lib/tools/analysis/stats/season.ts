import { sumOf } from "@/lib/base/lists";
import { SIGNIFICANCE } from "./distributions";
import { anova } from "./means";
import { pool } from "./moments";

/** A history with its season taken out, and the way to put the season back on a figure for any period. */
export type Season = { adjusted: number[]; restore(value: number, at: number): number };

/** A difference of less than this share of the figures' size is rounding. */
export const ROUNDING = 1e-12;

function mean(values: number[]): number {
  return sumOf(values, Number) / values.length;
}

function byPlace<T>(items: T[], cycle: number): T[][] {
  return Array.from({ length: cycle }, (_, place) => items.filter((_, at) => at % cycle === place));
}

function changes(values: number[], lag = 1): number[] {
  return values.slice(lag).map((value, at) => value - (values[at] ?? 0));
}

/** The mean size of the step from one period to the next. */
export function usualStep(values: number[]): number {
  return mean(changes(values).map(Math.abs));
}

/** Whether the step from one period to the next depends on the place in the cycle. Steps carry no trend. */
function hasSeason(history: number[], cycle: number): boolean {
  if (cycle < 2 || history.length < 2 * cycle) return false;
  const steps = changes(history).map((step) => ({ n: 1, mean: step, squares: 0 }));
  const varies = Math.sqrt(pool(steps).squares) > ROUNDING * sumOf(history, Math.abs);
  return varies && anova(byPlace(steps, cycle).map(pool)).p < SIGNIFICANCE;
}

/** The average over one cycle around each period. At both ends it goes on at the history's mean slope. */
function trendOf(history: number[], cycle: number): number[] {
  const half = Math.floor(cycle / 2);
  const slope = mean(changes(history, cycle)) / cycle;
  return history.map((_, at) => {
    const centre = Math.min(Math.max(at, half), history.length - 1 - half);
    const around = history.slice(centre - half, centre + half + 1);
    // An even cycle has no middle period, so it takes two windows.
    return (mean(around.slice(0, cycle)) + mean(around.slice(-cycle))) / 2 + (at - centre) * slope;
  });
}

function roughness({ adjusted }: Season): number {
  const steps = changes(adjusted);
  const drift = mean(steps);
  return sumOf(steps, (step) => (step - drift) ** 2);
}

/**
 * Classical decomposition. The season is added to the trend or multiplies it, whichever leaves the smoother history.
 * The library's STL takes part of a trend for season where there are few cycles, and then forecasts too low.
 */
export function seasonOf(history: number[], cycle: number): Season | undefined {
  if (!hasSeason(history, cycle)) return undefined;
  const trend = trendOf(history, cycle);
  const [levels = [], usual = []] = [history, trend].map((values) => byPlace(values, cycle).map(mean));
  const offset = (at: number): number => (levels[at % cycle] ?? 0) - (usual[at % cycle] ?? 0);
  const factor = (at: number): number => (levels[at % cycle] ?? 0) / (usual[at % cycle] ?? 1);
  const added: Season = {
    adjusted: history.map((value, at) => value - offset(at)),
    restore: (value, at) => value + offset(at),
  };
  if (Math.min(...history) < 0 || Math.min(...trend) <= 0) return added;
  const multiplied: Season = {
    // A day that is always closed says nothing of the level.
    adjusted: history.map((value, at) => (factor(at) > 0 ? value / factor(at) : (trend[at] ?? 0))),
    restore: (value, at) => value * factor(at),
  };
  return roughness(multiplied) < roughness(added) ? multiplied : added;
}
