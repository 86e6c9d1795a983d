import { z } from "zod";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { cellOfTime, DAY, parsePeriod, periodAround, timeOf } from "@/lib/plan/periods";
import type { Filter, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { QUIET_DAYS } from "@/lib/present/messages/business/breakdown";
import { findTable, named } from "@/lib/query/bind/names";
import type { Argument } from "../tool";
import type { AnalysisContext } from "./analysis";
import { type Breakdown, nameInput } from "./breakdown";
import { basedOn } from "./figures";
import { ownNames } from "./step-names";

// What analyses share that follow people through time: a calendar of periods, to which the rows are joined.

export const GRAINS = ["day", "week", "month", "quarter", "year"] as const;

export const timeInput = { period: nameInput, to: nameInput, grain: z.enum(GRAINS).optional() };
/** From the start of `period` to the end of `to`, or else of `period`. */
export type Timing = { period?: string; to?: string; grain?: (typeof GRAINS)[number] };

export const TIME_ARGUMENTS: Argument[] = [
  { name: "period", type: "period", label: { en: "Period", zh: "期间" }, optional: true },
  { name: "to", type: "period", label: { en: "Until", zh: "截至" }, optional: true },
  { name: "grain", type: "grain", label: { en: "Each", zh: "时间粒度" }, optional: true },
];

/** As many periods as make a readable chart. */
export const RECENT: Partial<Record<string, string>> = {
  day: "last_30_days",
  week: "last_26_weeks",
  month: "last_24_months",
};

export function periodFilters(column: string, { period, to }: Timing): Filter[] {
  if (period && to) return [{ column, op: "between", values: [period, to] }];
  if (to) return [{ column, op: "lte", value: to }];
  return period ? [{ column, op: "period", value: period }] : [];
}

export function calendarNames(
  schema: DatasetSchema,
): Record<"days" | "periods" | "period" | "firstDay" | "lastDay" | "history", string> {
  return ownNames(schema, "days", "periods", "period", "firstDay", "lastDay", "history");
}

/** Its last step has a row for each period, or one for the whole, with the first and last day that the data covers. */
export function calendarSteps(schema: DatasetSchema, table: string, dates: string[], timing: Timing): PlanStep[] {
  const { days, periods, period, firstDay, lastDay } = calendarNames(schema);
  const { grain } = timing;
  const named = !timing.to && !grain ? parsePeriod(timing.period ?? "") : undefined;
  // A day that is asked for by name may lie just past the last thing that happened, as a month's end does.
  const day = named?.step.grain === "day" ? `cast('${cellOfTime(named.start)}' as date)` : undefined;
  const edge = (fn: "min" | "max", as: string): Measure =>
    day ? { fn: "formula", formula: `${fn}(${day})`, as } : { fn, column: "day", as };
  return [
    { name: days, table, calendar: dates },
    {
      name: periods,
      table: days,
      history: day ? true : undefined,
      filters: day ? undefined : periodFilters("day", timing),
      ...(grain && {
        calculated: [{ name: period, formula: `date_trunc('${grain}', day)` }],
        groupBy: [{ column: period }],
      }),
      measures: [edge("min", firstDay), edge("max", lastDay)],
    },
  ];
}

/** The table's rows of all time, with the columns of related tables that they are grouped by. */
export function historyStep(schema: DatasetSchema, { table, filters, groupBy = [] }: Breakdown): PlanStep {
  const own = findTable(schema, table).columns.map(({ name }) => name);
  const related = groupBy.flatMap(({ column }) => (named(own, column, String)[0] ? [] : column));
  const select = related[0] ? [...own, ...related] : undefined;
  return { name: calendarNames(schema).history, table, history: true, filters, select };
}

/** The rows that were read, in words. A board's period has not narrowed them. */
export function historyWording(
  rows: Pick<Plan, "table" | "filters" | "allRows">,
  context: AnalysisContext,
): Promise<Message> {
  const { schema } = context;
  return basedOn(rows, {
    ...context,
    schema: { ...schema, within: schema.within && { ...schema.within, period: undefined } },
  });
}

/** The days that a call is about. `notes` say where the data gives out before its period does, which leaves the last of its periods `unfinished`. */
export type Covered = { from?: string; to?: string; unfinished?: boolean; notes: Message[] };

export async function daysCovered(
  { schema, ask }: AnalysisContext,
  table: string,
  dates: string[],
  timing: Timing,
): Promise<Covered> {
  const ends = async (steps: PlanStep[]): Promise<string[]> =>
    ((await ask({ steps })).rows[0] ?? []).flatMap((cell) => (cell === null ? [] : String(cell)));
  const whole = calendarSteps(schema, table, dates, {}).map((step) => ({ ...step, history: true }));
  const [[from, to], [first = "", last = ""]] = await Promise.all([
    ends(calendarSteps(schema, table, dates, { ...timing, grain: undefined })),
    ends([...whole, { name: calendarNames(schema).history, table: whole.at(-1)?.name, unfiltered: true }]),
  ]);
  if (!from || !to)
    return { notes: last ? [msg("period-covered", { column: dates.join(" / "), from: first, to: last })] : [] };
  const asked = parsePeriod(timing.to ?? timing.period ?? schema.within?.period ?? "", schema.meanings.fiscalYearStart);
  const end = asked?.end ?? (timing.grain ? periodAround(timeOf(to), timing.grain).end : 0);
  const outlasts = (edge: number): boolean => edge > timeOf(last) + (1 + QUIET_DAYS) * DAY;
  const unfinished = outlasts(timing.grain ? Math.min(end, periodAround(timeOf(to), timing.grain).end) : end);
  return { from, to, unfinished, notes: outlasts(end) ? [msg("data-ends-early", { last })] : [] };
}
