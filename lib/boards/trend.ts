import { range } from "@/lib/base/lists";
import { type Column, type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { Cell } from "@/lib/engines/engine";
import {
  addPeriods,
  DAY,
  dateOfTime,
  type Period,
  parsePeriod,
  parseSymbolicPeriod,
  periodAround,
  type TimeGrain,
  timeOf,
} from "@/lib/plan/periods";
import type { Filter, Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCell, formatCompact } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { msg, render } from "@/lib/present/messages";
import type { Result, ResultColumn } from "@/lib/results/result";
import { employeeTable } from "@/lib/tools/employee-roles";
import type { Trend } from "./board";
import { namedIn } from "./recipe";
import { reproduces } from "./reproduces";
import type { SideQuery } from "./side-query";

const POINTS = 12;
const SHARE = { type: "number", format: { style: "percent" } } as const;
/** A plan with anything else may mean something different once its period is moved. */
const MOVABLE = ["table", "calculated", "filters", "measures", "allRows", "chart", "totals"];

/** A figure's plan without its period, and the column that it runs along. */
type History = { plan: Plan; column: string; typed?: string };

function historyOf({ plan }: Result, dataset: StoredDataset): History | undefined {
  const table =
    dataset.tables.find(({ name }) => name === plan?.table) ??
    (dataset.tables.length === 1 ? dataset.tables[0] : undefined);
  if (!plan?.measures?.length || !table) return undefined;
  if (
    Object.entries(plan).some(([key, value]) => value !== undefined && String(value) !== "" && !MOVABLE.includes(key))
  )
    return undefined;
  const { filters = [], measures, calculated, allRows } = plan;
  const dates: Column[] = table.columns.filter(isTemporal);
  const dated = (name: string): boolean => dates.some((date) => date.name === name);
  if (measures.some((measure) => measure.show || namedIn(measure.filters, "column").some(dated))) return undefined;
  if (filters.some(({ aggregate, result }) => aggregate ?? result)) return undefined;
  const onDates = filters.filter(({ column }) => dated(column));
  const periods = onDates.filter(
    ({ op, value, part, or, key }) =>
      ["period", "eq"].includes(op) && typeof value === "string" && !part && !key && or === undefined,
  );
  const [period] = periods;
  const rest = {
    table: table.name,
    calculated,
    measures,
    allRows,
    filters: filters.filter((filter) => filter !== period),
  };
  if (period)
    return onDates.some((other) => other !== period && other.column === period.column)
      ? undefined
      : { plan: rest, column: period.column, typed: String(period.value) };
  // Rows that last, as people's jobs do, make up a state: the pay of those hired in each month is not the pay's history.
  const lasting =
    rowFacts(dataset, table.name).spans.length > 0 ||
    employeeTable(schemaOf(dataset), ["name", "salary"])?.table === table.name;
  return dates[0] && onDates.length === 0 && !lasting ? { plan: rest, column: dates[0].name } : undefined;
}

function within({ plan, column }: History, start: number, end: number): Plan {
  const filter: Filter = { column, op: "between", values: [dateOfTime(start), dateOfTime(end - DAY)] };
  // In the place where a board has its period, so that the rows which were kept for its tiles are found.
  return { ...plan, filters: [filter, ...(plan.filters ?? [])] };
}

function periodName({ start, end, step: { grain, count }, fiscalStart }: Period, locale: Locale): string {
  const whole = addPeriods(start, grain, count) === end;
  const name = (time: number, unit: TimeGrain): string =>
    formatCell(dateOfTime(time), { type: "date", grain: unit, fiscalStart }, locale);
  if (whole && count === 1) return name(start, grain);
  const unit = whole && grain !== "week" ? grain : "day";
  return `${name(start, unit)} – ${name(periodAround(end - DAY, unit, fiscalStart).start, unit)}`;
}

const numberIn = (row: Cell[] | undefined, at: number): number | null =>
  typeof row?.[at] === "number" ? row[at] : null;

/** A share changes by points. From zero, or from a loss, a change in percent says nothing. */
function changeText(now: number, before: number, column: ResultColumn, locale: Locale): string {
  const sign = now > before ? "+" : "";
  if (column.format?.style === "percent")
    return render(msg("trend-points", { points: sign + ((now - before) * 100).toFixed(1) }), locale);
  if (before > 0 && now >= 0) return sign + formatCell(Number((now / before - 1).toFixed(3)), SHARE, locale);
  return sign + formatCompact(now - before, column, locale);
}

/**
 * Each figure's change on the period before its own, and its last twelve periods. A figure of all time gets those of
 * the latest month, and says so. A period that the data has not finished is compared with the same days of the last.
 */
export async function trendsOf(
  result: Result,
  dataset: StoredDataset,
  query: SideQuery,
  locale: Locale,
): Promise<Trend[] | undefined> {
  const history = historyOf(result, dataset);
  if (!history || !(await reproduces(result, query))) return undefined;
  const { plan, column, typed } = history;
  const ends = (["min", "max"] as const).map((fn) => ({ fn, column }));
  const [[first, last] = []] = (await query({ table: plan.table, measures: ends, allRows: plan.allRows })).rows;
  if (typeof first !== "string" || typeof last !== "string") return undefined;
  const reached = periodAround(timeOf(last), "day").end;
  const { fiscalYearStart } = dataset.meanings;
  const period = typed
    ? (parsePeriod(typed, fiscalYearStart) ?? parseSymbolicPeriod(typed, fiscalYearStart)?.(timeOf(last)))
    : periodAround(timeOf(last), "month");
  if (!period || period.step.grain === "hour" || period.start >= reached) return undefined;

  const { grain, count } = period.step;
  const back = (time: number): number => addPeriods(time, grain, -count);
  const earlier = {
    ...period,
    start: back(period.start),
    end: addPeriods(period.start, grain, count) === period.end ? period.start : back(period.end - DAY) + DAY,
  };
  const sameDays = reached < period.end ? back(reached - DAY) + DAY : earlier.end;
  const lineGrain = grain === "year" || grain === "quarter" ? "month" : grain;
  const lastPoint = periodAround(Math.min(period.end, reached) - DAY, lineGrain).start;
  const starts = range(POINTS, 1 - POINTS).map((at) => addPeriods(lastPoint, lineGrain, at));
  const [now, before, beforeSoFar, line] = await Promise.all(
    [
      within(history, period.start, period.end),
      within(history, earlier.start, earlier.end),
      within(history, earlier.start, sameDays),
      { ...within(history, starts[0] ?? lastPoint, period.end), groupBy: [{ column, grain: lineGrain }] },
    ].map(async (each) => (await query(each)).rows),
  );
  // Against a period that began before the data did, any figure would look like growth.
  const comparable = timeOf(first) < earlier.start + (earlier.end - earlier.start) / 3;

  return result.columns.flatMap((measure, at): Trend[] => {
    const value = numberIn(now?.[0], at);
    const shown = numberIn(result.rows[0], at);
    // The figure itself proves that its period was read here as it was there.
    if (
      !isNumeric(measure) ||
      (typed && (value === null || shown === null || Math.abs(value - shown) > 1e-9 * Math.abs(shown)))
    )
      return [];
    const points = starts.map((start) =>
      numberIn(
        line?.find(([day]) => String(day).startsWith(dateOfTime(start))),
        at + 1,
      ),
    );
    const base = numberIn(beforeSoFar?.[0], at);
    if (value === null || base === null || !comparable)
      return [{ column: measure.name, points, period: typed && periodName(period, locale) }];
    const words = {
      period: periodName(period, locale),
      value: typed ? undefined : formatCompact(value, measure, locale),
      change: changeText(value, base, measure, locale),
      earlier: periodName(earlier, locale),
      sameDays: base !== numberIn(before?.[0], at),
    };
    return [
      {
        column: measure.name,
        points,
        change: { sign: Math.sign(value - base), text: render(msg("trend-change", words), locale) },
      },
    ];
  });
}
