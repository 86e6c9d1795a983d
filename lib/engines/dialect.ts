import type { EngineKind } from "./engine";
import { postgresDialect } from "./postgres/dialect";
import { trinoDialect } from "./trino/dialect";

/** What differs between engines. All other SQL that a plan compiles to runs on each of them as it is. */
export type Dialect = {
  /** A number that divides and averages as a double. */
  real(number: string): string;
  /** The aggregate that adds numbers of at most `scale` decimals without a rounding error. */
  exactSum(number: string, scale: number): string;
  /** The aggregate for a percentile from 0 to 1, interpolated between neighbours. */
  percentile(number: string, fraction: number): string;
  /** Whether `percentile` is an estimate. */
  approximatePercentile?: boolean;
  /** 1 for Monday to 7 for Sunday. */
  weekday(time: string): string;
  /** The calendar days from one date or time to another. */
  daysBetween(from: string, to: string): string;
  /** Text that sorts and compares by code point. */
  sortable(text: string): string;
  /** Where grouping by a date's parts is faster than truncating it: the period's first day, made from those parts. */
  periodParts?(date: string, grain: "month" | "quarter" | "year"): { sql: string; parts: string[] };
  /** The aggregate for the `n`th greatest or least value, or the last if there are fewer, where that needs no sort. */
  nthValue?(value: string, n: number, greatest: boolean): string;
  /** The hidden column that holds a row's place in its file, where there is one. */
  rowPosition?: string;
};

const duckdbDialect: Dialect = {
  real: (number) => number,
  // Whole cents add exactly in a double, and finer amounts by a compensated sum. Both beat a cast to a decimal.
  exactSum: (number, scale) =>
    scale <= 2 ? `(sum(round(${number} * 100)) / 100)` : `round(fsum(${number}), ${scale})`,
  percentile: (number, fraction) => (fraction === 0.5 ? `median(${number})` : `quantile_cont(${number}, ${fraction})`),
  weekday: (time) => `isodow(${time})`,
  daysBetween: (from, to) => `date_diff('day', ${from}, ${to})`,
  sortable: (text) => text,
  periodParts(date, grain) {
    const [year, within] = [`year(${date})`, `${grain}(${date})`];
    const month = { year: "1", quarter: `3 * ${within} - 2`, month: within }[grain];
    return { sql: `make_date(${year}, ${month}, 1)`, parts: grain === "year" ? [year] : [year, within] };
  },
  nthValue: (value, n, greatest) => `${greatest ? "max" : "min"}(${value}, ${n})[-1]`,
  rowPosition: "rowid",
};

export function dialectOf(kind: EngineKind): Dialect {
  return { duckdb: duckdbDialect, postgres: postgresDialect, trino: trinoDialect }[kind];
}
