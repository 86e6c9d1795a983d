import { sumOf } from "@/lib/base/lists";
import { type Estimate, fP, tInterval, twoSidedP } from "./distributions";
import { pool, type Spread, variance } from "./moments";

export function meanInterval(group: Spread): Estimate {
  return tInterval(group.mean, Math.sqrt(variance(group) / group.n), group.n - 1);
}

/** Welch's t-test of a minus b. */
export function welch(a: Spread, b: Spread): Estimate & { p: number } {
  const [ofA, ofB] = [variance(a) / a.n, variance(b) / b.n];
  const df = (ofA + ofB) ** 2 / (ofA ** 2 / (a.n - 1) + ofB ** 2 / (b.n - 1));
  const gap = a.mean - b.mean;
  const error = Math.sqrt(ofA + ofB);
  return { ...tInterval(gap, error, df), p: twoSidedP(gap / error, df) };
}

/** The p of Welch's analysis of variance. Every group must vary. */
export function welchAnova(groups: Spread[]): number {
  const k = groups.length;
  const weight = (group: Spread): number => group.n / variance(group);
  const total = sumOf(groups, weight);
  const mean = sumOf(groups, (group) => weight(group) * group.mean) / total;
  const between = sumOf(groups, (group) => weight(group) * (group.mean - mean) ** 2) / (k - 1);
  const unevenness = sumOf(groups, (group) => (1 - weight(group) / total) ** 2 / (group.n - 1)) / (k * k - 1);
  return fP(between / (1 + 2 * (k - 2) * unevenness), k - 1, 1 / (3 * unevenness));
}

/**
 * One-way analysis of variance. `explained` is the share of variation between the groups, adjusted so that having
 * more groups earns nothing (the adjusted R²).
 */
export function anova(groups: Spread[]): { explained: number; p: number } {
  const all = pool(groups);
  const [betweenDf, withinDf] = [groups.length - 1, all.n - groups.length];
  if (betweenDf < 1 || withinDf < 1 || !(all.squares > 0)) return { explained: 0, p: 1 };
  const within = sumOf(groups, (group) => group.squares);
  const between = Math.max(0, all.squares - within);
  return {
    explained: Math.max(0, 1 - within / withinDf / variance(all)),
    p: fP(between / betweenDf / (within / withinDf), betweenDf, withinDf),
  };
}
