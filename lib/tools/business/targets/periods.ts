import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { unitIn } from "@/lib/language/units";
import { inFormula } from "@/lib/plan/formula";
import { cellOfTime, DAY, TIME_GRAINS, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { isTemporal, namesYear, spacedName } from "@/lib/present/column-kind";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { coverageOf } from "@/lib/query/resolve/coverage";
import type { AnalysisContext } from "../analysis";
import { firstNamed } from "../columns";
import type { Comparison } from "./sides";

/** The periods that targets are set for. They begin `shift` days (weeks) or months after those of the calendar. */
export type Periods = { grain: TimeGrain; shift: number };
/** What only the cells tell. `first` and `last` are the actuals' days, and `factor` puts targets in their unit. */
export type Found = Partial<Periods> & { first?: string; last?: string; factor: number };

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

/** How many of one a column's name, or its sheet's title, says that a figure stands for. */
function unitOf({ dataset }: AnalysisContext, table: string, column: string): number {
  const titles = dataset.notes.flatMap(({ code, params }) => {
    const { unit, where = [] } = (params ?? {}) as { unit?: string; where?: string[] };
    return code === "title-unit" && where.some((place) => place.includes(table)) ? `(${unit})` : [];
  });
  return [column, ...titles].map(unitIn).find(Boolean)?.factor ?? 1;
}

/** A unit that only one side states may hold for both, so it is applied where it brings their totals closer. */
async function factorOf({ table, actual, targetTable, target }: Comparison, context: AnalysisContext): Promise<number> {
  const factor = unitOf(context, targetTable, target) / unitOf(context, table, actual);
  if (factor === 1) return 1;
  const total = async (of: string, column: string): Promise<number> =>
    Number((await context.ask({ table: of, measures: [{ fn: "sum", column }] })).rows[0]?.[0]);
  const ratio = Math.abs((await total(targetTable, target)) / (await total(table, actual)));
  return Math.abs(Math.log(ratio * factor)) < Math.abs(Math.log(ratio)) ? factor : 1;
}

/** Whether two tables both say when. */
export function isDated({ table, time, targetTable }: Comparison, schema: DatasetSchema): boolean {
  return !!time && (table === targetTable || !!targetDay(findTable(schema, targetTable)));
}

export async function lookAtSides(settled: Comparison, context: AnalysisContext): Promise<Found> {
  const { table, time, targetTable } = settled;
  const { schema, dataset } = context;
  const factor = await factorOf(settled, context);
  if (!time || !isDated(settled, schema)) return { factor };
  const field = fieldOf(bindScope(schema, { table }), time);
  const { min, max } = await coverageOf(field, context);
  const [first, last] = [min, max].map((end) => String(end ?? cellOfTime(0)).slice(0, 10));
  const day =
    table === targetTable
      ? { formula: inFormula(time) }
      : targetDay(findTable(schema, targetTable), Number.parseInt(String(last), 10));
  const { rows } = await context.ask({
    table: targetTable,
    calculated: [{ name: "target day", formula: String(day?.formula) }],
    select: ["target day"],
    distinct: true,
    chart: { kind: "table" },
  });
  const set = day?.grain
    ? { grain: day.grain, shift: 0 }
    : periodsOf(
        rows.flatMap(([cell]) => (cell ? String(cell) : [])),
        day?.formula,
      );
  // Actuals may be kept by the month or the quarter too. Rows of single days don't all fall on a month's edge.
  const { values = [], complete, sampled } = profileOf(dataset, field) ?? {};
  const days = values.flatMap(({ value }) => (value ? String(value).slice(0, 10) : []));
  const onEdges = days.every((one) => one.endsWith("-01") || cellOfTime(timeOf(one) + DAY).endsWith("-01"));
  const kept = complete && !sampled && days[1] && onEdges ? periodsOf(days) : set;
  return { ...(isFiner(set.grain, kept.grain) ? kept : set), first, last, factor };
}
