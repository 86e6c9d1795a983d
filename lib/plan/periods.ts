export const TIME_GRAINS = ["hour", "day", "week", "month", "quarter", "year"] as const;

export type TimeGrain = (typeof TIME_GRAINS)[number];
/** A stretch of time: `count` periods of a grain. */
export type Step = { grain: TimeGrain; count: number };
/** From `start` up to but not including `end`, in milliseconds of UTC. `step` back is the period before. */
export type Period = { start: number; end: number; step: Step; fiscalStart?: number };

export const DAY = 86_400_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const MILLISECONDS_IN = { hour: DAY / 24, day: DAY, week: 7 * DAY };

export function isTimeGrain(grain: string | undefined): grain is TimeGrain {
  return TIME_GRAINS.some((known) => known === grain);
}

export function timeOf(cell: string): number {
  return Date.parse(cell.length === 10 ? cell : `${cell}Z`);
}

/** A date, or with a time of day a datetime. */
export function cellOfTime(time: number): string {
  return new Date(time)
    .toISOString()
    .replace(/^\+0*/, "")
    .replace(/(T00:00:00)?(\.000)?Z$/, (_, midnight, whole) => (whole ? "" : (midnight ?? "")));
}

/** The date alone. */
export function dateOfTime(time: number): string {
  return cellOfTime(time).slice(0, 10);
}

/** A month after January 31 is the last day of February. */
export function addPeriods(time: number, grain: TimeGrain, count: number): number {
  if (grain === "hour" || grain === "day" || grain === "week") return time + count * MILLISECONDS_IN[grain];
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count * MONTHS_IN[grain]);
  return date.getUTCDate() === day ? date.getTime() : date.setUTCDate(0);
}

/** The period of this grain that holds `time`. Weeks start on Monday, and years in the month `fiscalStart`. */
export function periodAround(time: number, grain: TimeGrain, fiscalStart?: number): Period {
  const date = new Date(time);
  date.setUTCHours(grain === "hour" ? date.getUTCHours() : 0, 0, 0, 0);
  if (grain === "week") date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7));
  if (grain === "month" || grain === "quarter" || grain === "year") {
    date.setUTCMonth(date.getUTCMonth() - ((date.getUTCMonth() + 13 - (fiscalStart ?? 1)) % MONTHS_IN[grain]), 1);
  }
  return { start: date.getTime(), end: addPeriods(date.getTime(), grain, 1), step: { grain, count: 1 }, fiscalStart };
}

/** Dates outside these, such as 9999-12-31, stand for "none" or "never". */
export const REAL_DATES = { from: "0100-01-01", before: "2999-01-01" };

export function isPlaceholderDate(cell: string): boolean {
  return cell < REAL_DATES.from || cell >= REAL_DATES.before;
}

/** A fiscal year is named by the year in which it ends: FY2025 and FY2024/25 are the same. */
function fiscalPeriod(text: string, fiscalStart: number): Period | undefined {
  const [, first, second, quarter] = /^FY ?(\d{4}|\d\d)(?:[-/](\d{4}|\d\d))?(?:[- ]?Q([1-4]))?$/i.exec(text) ?? [];
  if (!first) return undefined;
  const year = Number(first.padStart(4, "20")) + (second ? 1 : 0);
  const whole = periodAround(Date.UTC(year, 0), "year", fiscalStart);
  return quarter
    ? periodAround(addPeriods(whole.start, "quarter", Number(quarter) - 1), "quarter", fiscalStart)
    : whole;
}

const CALENDAR = /^(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?)(?:日?[T ](\d\d))?)?)?[年月日]?$/;

/** Reads 2024, 2024-Q1, 2024-H1, 2024-W09, 2024-03, 2024-03-15, the hour 2024-03-15T09, FY2025 and FY2025-Q1. */
export function parsePeriod(typed: string, fiscalStart = 1): Period | undefined {
  const text = typed.normalize("NFKC").trim();
  if (/^FY/i.test(text)) return fiscalPeriod(text, fiscalStart);
  const [, partYear, letter = "", number] = text.toUpperCase().match(/^(\d{4})[- ]?([QHW])(\d\d?)$/) ?? [];
  if (partYear) return numberedPeriod(partYear, letter, Number(number));
  const [, year, month, day, hour] = text.match(CALENDAR) ?? [];
  const two = (part: string | undefined): string => (part ?? "1").padStart(2, "0");
  const date = `${year}-${two(month)}-${two(day)}`;
  const time = timeOf(`${date}T${hour ?? "00"}:00:00`);
  // The parser takes February 30 for March 2.
  if (Number.isNaN(time) || !cellOfTime(time).startsWith(date)) return undefined;
  const given = [month, day, hour].filter(Boolean).length;
  return periodAround(time, (["year", "month", "day", "hour"] as const)[given] ?? "year");
}

function numberedPeriod(year: string, letter: string, number: number): Period | undefined {
  const grain = letter === "W" ? "week" : "quarter";
  const count = letter === "H" ? 2 : 1;
  // January 4 is always in the first week, and a week belongs to the year of its Thursday.
  const start = addPeriods(periodAround(timeOf(`${year}-01-04`), grain).start, grain, (number - 1) * count);
  if (!cellOfTime(start + 3 * DAY).startsWith(year)) return undefined;
  return { start, end: addPeriods(start, grain, count), step: { grain, count } };
}

const GRAIN = "(hour|day|week|month|quarter|year)";
const SYMBOLIC = new RegExp(
  `^(?:(latest|this|current|previous|prior|last)_)?(?:(\\d{1,3})_)?(fiscal_)?${GRAIN}s?(_to_date)?$`,
);
const SHORTHANDS = new Map([
  ["ytd", "year_to_date"],
  ["fytd", "fiscal_year_to_date"],
  ["qtd", "quarter_to_date"],
  ["mtd", "month_to_date"],
  ["today", "latest_day"],
  ["yesterday", "previous_day"],
]);

/** Reads latest_month, previous_month, last_3_months or fiscal_year_to_date. Gives the period for the data's last moment. */
export function parseSymbolicPeriod(typed: string, yearStart = 1): ((latest: number) => Period) | undefined {
  const text = typed.trim().toLowerCase().replace(/[ -]+/g, "_");
  const [, which = "", number, fiscal, unit, toDate] = (SHORTHANDS.get(text) ?? text).match(SYMBOLIC) ?? [];
  const count = Number(number ?? 1);
  if (!unit || !(which || toDate) || count === 0) return undefined;
  const grain = unit as TimeGrain;
  const earlier = which === "previous" || which === "prior" || (which === "last" && !number);
  return (latest) => {
    const fiscalStart = fiscal ? yearStart : undefined;
    const current = periodAround(latest, grain, fiscalStart);
    const end = earlier ? addPeriods(current.end, grain, -count) : current.end;
    const start = addPeriods(end, grain, -count);
    const sameDay = addPeriods(periodAround(latest, "day").start, grain, earlier ? -count : 0);
    return { start, end: toDate ? Math.min(end, sameDay + DAY) : end, step: { grain, count }, fiscalStart };
  };
}

const NAME_LENGTHS: Partial<Record<TimeGrain, number>> = { year: 4, month: 7, day: 10, hour: 13 };

/** The period that starts at a group's cell, as a user would type it. */
export function periodName(cell: string, grain: TimeGrain, fiscalStart = 1): string {
  if (fiscalStart > 1 && (grain === "year" || grain === "quarter"))
    return `FY${periodName(dateOfTime(addPeriods(timeOf(cell), "month", 13 - fiscalStart)), grain)}`;
  if (grain === "quarter") return `${cell.slice(0, 4)}-Q${Math.ceil(Number(cell.slice(5, 7)) / 3)}`;
  if (grain !== "week") return cell.slice(0, NAME_LENGTHS[grain]);
  // A week belongs to the year of its Thursday.
  const thursday = timeOf(cell) + 3 * DAY;
  const year = periodAround(thursday, "year").start;
  return `${new Date(year).getUTCFullYear()}-W${Math.floor((thursday - year) / (7 * DAY)) + 1}`;
}
