import gammainc from "@stdlib/math-base-special-gammainc";
import fCdf from "@stdlib/stats-base-dists-f-cdf";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";

// Tails are computed directly: one minus a probability loses a small p entirely.

export const CONFIDENCE = 0.95;
export const SIGNIFICANCE = 0.05;
/** The normal quantile for `CONFIDENCE`. */
export const Z = 1.959963984540054;

/** A figure with its interval. */
export type Estimate = { value: number; low: number; high: number };

export function twoSidedP(t: number, df: number): number {
  return 2 * tCdf(-Math.abs(t), df);
}

export function chiSquareP(statistic: number, df: number): number {
  return gammainc(statistic / 2, df / 2, true, true);
}

export function fP(statistic: number, betweenDf: number, withinDf: number): number {
  return fCdf(1 / statistic, withinDf, betweenDf);
}

export function tInterval(value: number, standardError: number, df: number): Estimate {
  const margin = standardError * tQuantile((1 + CONFIDENCE) / 2, df);
  return { value, low: value - margin, high: value + margin };
}
