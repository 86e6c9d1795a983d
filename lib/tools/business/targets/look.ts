import { unitIn } from "@/lib/language/units";
import { inFormula } from "@/lib/plan/formula";
import { cellOfTime, DAY, isPlaceholderDate, type Period, periodAround, timeOf } from "@/lib/plan/periods";
import type { Filter } from "@/lib/plan/plan";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { coverageOf } from "@/lib/query/resolve/coverage";
import { endsAsUsual, unfinishedPeriod } from "@/lib/query/resolve/partial-periods";
import type { AnalysisContext } from "../analysis";
import { type Found, isDated, isFiner, type Periods, periodsOf, targetDay } from "./periods";
import { lookForRepeats, periodsSetFor } from "./repeats";
import { lookAtScenarios, rowsOfSide } from "./scenarios";
import type { Comparison } from "./sides";

// What only the cells tell of the two sides.

type Dates = Omit<Found, "factor" | "shared">;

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

/** The days that some rows have, latest first, as far as a page goes. */
async function daysOf({ ask }: AnalysisContext, table: string, day: string, filters?: Filter[]): Promise<string[]> {
  const column = "target day";
  const { rows } = await ask({
    table,
    filters,
    calculated: [{ name: column, formula: day }],
    select: [column],
    distinct: true,
    sort: [{ column, desc: true }],
    chart: { kind: "table" },
  });
  return rows.flatMap(([cell]) => (cell && !isPlaceholderDate(String(cell)) ? String(cell).slice(0, 10) : []));
}

/** Actuals may be kept by the month or the quarter too. Rows of single days don't all fall on a month's edge. */
function periodsKept(days: string[]): Periods | undefined {
  const onEdges = days.every((one) => one.endsWith("-01") || cellOfTime(timeOf(one) + DAY).endsWith("-01"));
  return days[1] && onEdges ? periodsOf(days) : undefined;
}

const coarser = (set: Periods, kept = set): Periods => (isFiner(set.grain, kept.grain) ? kept : set);

function latestPeriod({ grain, shift }: Periods, last: string): Period | undefined {
  return shift && grain === "week" ? undefined : periodAround(timeOf(last), grain, shift ? shift + 1 : undefined);
}

async function datesOfTwo({ table, targetTable }: Comparison, time: string, context: AnalysisContext): Promise<Dates> {
  const { schema, dataset } = context;
  const field = fieldOf(bindScope(schema, { table }), time);
  const { min, max } = await coverageOf(field, context);
  const [first = "", last = ""] = [min, max].map((end) => String(end ?? cellOfTime(0)).slice(0, 10));
  const { formula = "", grain } = targetDay(findTable(schema, targetTable), Number.parseInt(last, 10)) ?? {};
  const set = grain ? { grain, shift: 0 } : periodsOf(await daysOf(context, targetTable, formula), formula);
  const { values = [], complete, sampled } = profileOf(dataset, field) ?? {};
  const days = values.flatMap(({ value }) => (value && complete && !sampled ? String(value).slice(0, 10) : []));
  const periods = coarser(set, periodsKept(days));
  const latest = latestPeriod(periods, last);
  return { ...periods, first, last, unfinished: !!latest && !!(await unfinishedPeriod(field, latest, context)) };
}

/** In one table the dates run on to the last target, and an actual that is not in yet may be written as 0. */
async function datesOfOne(settled: Comparison, time: string, context: AnalysisContext): Promise<Dates> {
  const { table, actual } = settled;
  const day = `date(${inFormula(time)})`;
  const filled: Filter[] = [...rowsOfSide(settled, "actual"), { column: actual, op: "not_blank" }];
  const [days, { rows }] = await Promise.all([
    daysOf(context, table, day, [...filled, { column: actual, op: "ne", value: 0 }]),
    context.ask({ table, filters: filled, measures: [{ fn: "min", column: time }] }),
  ]);
  const [first, last = cellOfTime(0)] = [String(rows[0]?.[0] ?? cellOfTime(0)).slice(0, 10), days[0]];
  const set =
    periodsSetFor(settled, context.schema.meanings.fiscalYearStart) ??
    periodsOf(await daysOf(context, table, day, rowsOfSide(settled, "target")), time);
  const periods = coarser(set, periodsKept(days));
  const { end = 0 } = latestPeriod(periods, last) ?? {};
  const apart = settled.scenario ?? settled.targetEach;
  const unfinished = !!apart && timeOf(last) + DAY < end && !endsAsUsual(days.map(timeOf).reverse(), timeOf(last), end);
  return { ...periods, first, last, unfinished };
}

export async function lookAtSides(given: Comparison, context: AnalysisContext): Promise<Comparison> {
  const { table, targetTable, time, scenario } = given;
  const factor = await factorOf(given, context);
  const { settled, shared } =
    table !== targetTable
      ? { settled: given, shared: undefined }
      : await (scenario ? lookAtScenarios(given, scenario, context) : lookForRepeats(given, factor, context));
  const read = table === targetTable ? datesOfOne : datesOfTwo;
  const dates = time && isDated(settled, context.schema) ? await read(settled, time, context) : {};
  return { ...settled, found: { ...dates, factor, shared } };
}
