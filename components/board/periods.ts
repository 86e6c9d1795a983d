import { unique } from "@/lib/base/lists";
import type { Grain } from "@/lib/plan/plan";

const MOST_YEARS = 50;

type Periods = Record<"fiscalYears" | "fiscalQuarters" | "years" | "quarters" | "months", string[]>;

/** The periods between two dates, newest first. There are fiscal ones only where the year does not start in January. */
export function periodsBetween(first: string, last: string, fiscalStart = 1): Periods {
  const monthNumber = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;
  const length = Math.min(monthNumber(last) - monthNumber(first) + 1, MOST_YEARS * 12);
  const monthsFrom = (start: number): { year: string; month: number }[] =>
    Array.from({ length }, (_, back) => {
      const number = monthNumber(last) - back - start + 1;
      return { year: String(Math.floor(number / 12)).padStart(4, "0"), month: (number % 12) + 1 };
    });
  const all = monthsFrom(1);
  const fiscal = (fiscalStart > 1 ? monthsFrom(fiscalStart) : []).map(({ year, month }) => ({
    year: `FY${year}/${String(Number(year) + 1).slice(-2)}`,
    month,
  }));
  const years = (months: typeof all): string[] => unique(months.map(({ year }) => year));
  const quarters = (months: typeof all): string[] =>
    unique(months.map(({ year, month }) => `${year}-Q${Math.ceil(month / 3)}`));
  return {
    fiscalYears: years(fiscal),
    fiscalQuarters: quarters(fiscal),
    years: years(all),
    quarters: quarters(all),
    months: all.map(({ year, month }) => `${year}-${String(month).padStart(2, "0")}`),
  };
}

/** The period that starts on this day, as a board's filter names it. */
export function periodOf(start: string, grain: Grain, fiscalStart?: number): string | undefined {
  if (grain === "day") return start.slice(0, 10);
  const { fiscalYears, fiscalQuarters, years, quarters, months } = periodsBetween(start, start, fiscalStart);
  const named: Partial<Record<Grain, string[]>> = {
    year: [...fiscalYears, ...years],
    quarter: [...fiscalQuarters, ...quarters],
    month: months,
  };
  return named[grain]?.[0];
}
