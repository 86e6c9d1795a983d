import { unique } from "@/lib/base/lists";

const MOST_MONTHS = 36;
const MOST_YEARS = 50;

type Periods = Record<"years" | "quarters" | "months", string[]>;

/** The calendar periods between two dates, newest first; quarters and months for the last three years only. */
export function periodsBetween(first: string, last: string): Periods {
  const monthNumber = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;
  const length = Math.min(monthNumber(last) - monthNumber(first) + 1, MOST_YEARS * 12);
  const all = Array.from({ length }, (_, back) => {
    const number = monthNumber(last) - back;
    return { year: String(Math.floor(number / 12)).padStart(4, "0"), month: (number % 12) + 1 };
  });
  const recent = all.slice(0, MOST_MONTHS);
  return {
    years: unique(all.map(({ year }) => year)),
    quarters: unique(recent.map(({ year, month }) => `${year}-Q${Math.ceil(month / 3)}`)),
    months: recent.map(({ year, month }) => `${year}-${String(month).padStart(2, "0")}`),
  };
}
