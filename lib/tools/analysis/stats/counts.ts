import { sumOf } from "@/lib/base/lists";
import { chiSquareP, type Estimate, Z } from "./distributions";
import type { Spread } from "./moments";

/** Wilson's interval for a rate: the mean of a variable that is 0 or 1. */
export function rateInterval({ n, mean }: Spread): Estimate {
  const centre = (n * mean + (Z * Z) / 2) / (n + Z * Z);
  const margin = (Z * Math.sqrt(n * mean * (1 - mean) + (Z * Z) / 4)) / (n + Z * Z);
  return { value: mean, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** Newcombe's interval for rate a minus rate b. */
export function rateGap(first: Spread, second: Spread): Estimate {
  const [a, b] = [rateInterval(first), rateInterval(second)];
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export type ChiSquare = { p: number; cramersV: number; sparse: boolean };

/** Pearson's test on a table of counts with no empty row or column, without continuity correction. */
export function chiSquare(table: number[][]): ChiSquare {
  const rowTotals = table.map((row) => sumOf(row, Number));
  const columnTotals = (table[0] ?? []).map((_, at) => sumOf(table, (row) => row[at] ?? 0));
  const n = sumOf(rowTotals, Number);
  const cells = rowTotals.flatMap((ofRow, row) =>
    columnTotals.map((ofColumn, at) => ({ seen: table[row]?.[at] ?? 0, expected: (ofRow * ofColumn) / n })),
  );
  const statistic = sumOf(cells, ({ seen, expected }) => (seen - expected) ** 2 / expected);
  const [down, across] = [rowTotals.length - 1, columnTotals.length - 1];
  return {
    p: chiSquareP(statistic, down * across),
    cramersV: Math.sqrt(statistic / n / Math.min(down, across)),
    // Cochran's rule for when the test is only rough.
    sparse: cells.filter(({ expected }) => expected < 5).length > cells.length / 5,
  };
}

export function chiSquareOfRates(groups: Spread[]): ChiSquare {
  return chiSquare(groups.map(({ n, mean }) => [n * mean, n * (1 - mean)]));
}
