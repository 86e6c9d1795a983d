import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { inFormula } from "@/lib/plan/formula";
import { DAY, TIME_GRAINS, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { isTemporal, namesYear, spacedName } from "@/lib/present/column-kind";
import { findTable } from "@/lib/query/bind/names";
import { firstNamed } from "../columns";
import type { Comparison } from "./sides";

/** The periods that targets are set for. They begin `shift` days (weeks) or months after those of the calendar. */
export type Periods = { grain: TimeGrain; shift: number };
/**
 * What only the cells tell. `first` and `last` are the actuals' days, and `factor` puts targets in their unit. With
 * `shared`, one table holds two sides that are summed apart, and these are the columns that both have.
 */
export type Found = Partial<Periods> & {
  first?: string;
  last?: string;
  /** The actuals stop before the end of the last period that has any. */
  unfinished?: boolean;
  factor: number;
  shared?: string[];
};

const MONTH = /^(month|月份?)$/;
const QUARTER = /^(quarter|qtr|季度)$/;

export const isFiner = (a: TimeGrain, b: TimeGrain): boolean => TIME_GRAINS.indexOf(a) < TIME_GRAINS.indexOf(b);

/**
 * A formula for the day that a target is set for: a date, or a year with a month or a quarter, as numbers or as text.
 * `year` is for targets that name none.
 */
export function targetDay({ columns }: TableSchema, year = 2000): { formula: string; grain?: TimeGrain } | undefined {
  const dates = columns.filter(isTemporal);
  const date = firstNamed(dates, /month|quarter|week|year|period|月|季|周|期间/) ?? dates[0];
  if (date) return { formula: inFormula(date.name) };
  const [years, part] = [columns.find(({ name }) => namesYear(name)), firstNamed(columns, MONTH, QUARTER)];
  const text = (name = ""): string => `cast(${inFormula(name)} as varchar)`;
  const digits = (of: string, pattern: string): string => `cast(regexp_extract(${of}, '${pattern}') as integer)`;
  const inYear = years
    ? digits(text(years.name), "[0-9]{4}")
    : `coalesce(${digits(text(part?.name), "[0-9]{4}")}, ${year})`;
  if (!part) return years && { formula: `make_date(${inYear}, 1, 1)`, grain: "year" };
  const plain = `replace(replace(replace(regexp_replace(${text(part.name)}, '[0-9]{4}', ''), '十二', '12'), '十一', '11'), '十', '10')`;
  const number = digits(`translate(${plain}, '一二三四五六七八九', '123456789')`, "[0-9]+");
  if (QUARTER.test(spacedName(part.name)))
    return { formula: `make_date(${inYear}, ${number} * 3 - 2, 1)`, grain: "quarter" };
  const byName = `nullif(strpos('janfebmaraprmayjunjulaugsepoctnovdec', lower(left(${text(part.name)}, 3))), 0)`;
  return {
    formula: `make_date(${inYear}, coalesce(${number}, cast((${byName} + 2) / 3 as integer)), 1)`,
    grain: "month",
  };
}

/** A formula for the first day of the period that holds a day. */
export function periodStart(day: string, { grain = "month", shift }: Partial<Periods> = {}): string {
  if (!shift) return `date_trunc('${grain}', ${day})`;
  const unit = grain === "week" ? "day" : "month";
  return `date_add('${unit}', ${shift}, date_trunc('${grain}', date_add('${unit}', ${-shift}, ${day})))`;
}

/** Reads the periods from the distances between days. `name` is their column's. */
export function periodsOf(days: string[], name = ""): Periods {
  const times = [...new Set(days.map((day) => timeOf(day.slice(0, 10))))].sort((a, b) => a - b);
  const gap = Math.min(...times.slice(1).map((time, at) => (time - Number(times[at])) / DAY));
  const first = new Date(times[0] ?? 0);
  const ends = new Date(+first + DAY).getUTCDate() === 1;
  const words = spacedName(name);
  // One day alone has only its name to go by.
  const alone = /quarter|季/.test(words)
    ? 90
    : /month|月/.test(words) || first.getUTCMonth() !== (ends ? 11 : 0)
      ? 30
      : 365;
  const length = times[1] ? gap : alone;
  const month = first.getUTCMonth() + (ends ? 1 : 0);
  if (length >= 365) return { grain: "year", shift: month % 12 };
  if (length >= 89) return { grain: "quarter", shift: month % 3 };
  if (length >= 28) return { grain: "month", shift: 0 };
  const weekday = first.getUTCDay() + (/\bend|截止/.test(words) ? 1 : 0);
  return length === 7 ? { grain: "week", shift: (weekday + 6) % 7 } : { grain: "day", shift: 0 };
}

/** Whether both sides say when. */
export function isDated({ table, time, targetTable, targetEach }: Comparison, schema: DatasetSchema): boolean {
  return !!time && (table === targetTable ? targetEach !== "whole" : !!targetDay(findTable(schema, targetTable)));
}
