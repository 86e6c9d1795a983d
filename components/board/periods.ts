import { unique } from "@/lib/base/lists";
import type { Grain } from "@/lib/plan/plan";

const MOST_YEARS = 50;

type Periods = Record<"years" | "quarters" | "months", string[]>;

/** The calendar periods between two dates, newest first. */
export function periodsBetween(first: string, last: string): Periods {
  const monthNumber = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;
  const length = Math.min(monthNumber(last) - monthNumber(first) + 1, MOST_YEARS * 12);
  const all = Array.from({ length }, (_, back) => {
    const number = monthNumber(last) - back;
    return { year: String(Math.floor(number / 12)).padStart(4, "0"), month: (number % 12) + 1 };
  });
  return {
    years: unique(all.map(({ year }) => year)),
    quarters: unique(all.map(({ year, month }) => `${year}-Q${Math.ceil(month / 3)}`)),
    months: all.map(({ year, month }) => `${year}-${String(month).padStart(2, "0")}`),
  };
}

/** The period that starts on this day, as a board's filter names it. */
export function periodOf(start: string, grain: Grain): string | undefined {
  if (grain === "day") return start.slice(0, 10);
  const { years, quarters, months } = periodsBetween(start, start);
  const named: Partial<Record<Grain, string[]>> = { year: years, quarter: quarters, month: months };
  return named[grain]?.[0];
}
