import { z } from "zod";
import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { addPeriods, cellOfTime, TIME_GRAINS, type TimeGrain } from "@/lib/plan/periods";
import { measureSchema } from "@/lib/plan/plan";
import { namesYear } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { type Field, requireNumber, requireTime } from "@/lib/query/bind/field";
import { bindMeasure, isAdditive, readByMeasure } from "@/lib/query/bind/measure";
import { fieldOf } from "@/lib/query/bind/scope";
import { type ResolvedMeasure, resolveMeasure } from "@/lib/query/resolve/measure";
import type { Computed } from "@/lib/results/result";
import { defineTool } from "../../tool";
import { backTest, FEWEST_PERIODS, project } from "../stats/projection";
import { MEASURE_OVER_TIME } from "../study/arguments";
import { difference, figure, PERCENT, statColumn, uniquelyNamed } from "../study/present";
import { blankNotesOver } from "../study/select";
import { periodName, wholePeriods } from "../study/series";
import { cannotTell, columnName, type Findings, measureScope, type Study, scopeInput, studyRun } from "../study/study";
import { CYCLES, type History, historyOf } from "./history";

/** An error below this share of the figures is given without it. */
const SMALLEST_SHARE = 1e-4;

type Request = { measure: ResolvedMeasure; time: Field; grain: TimeGrain; periods: number };

/** Cents on a forecast would claim too much, but the ends of a narrow interval must still differ. */
function roughly(value: number, width = 0): number {
  const digits = width > 0 ? Math.ceil(Math.log10(Math.abs(value) / width)) + 2 : 0;
  return Number(value.toPrecision(Math.min(12, Math.max(4, digits))));
}

function isTotal(measure: ResolvedMeasure): boolean {
  return isAdditive(measure) || measure.column.fn === "count_distinct";
}

function checkHistory(history: History["periods"], { grain, periods }: Request): void {
  const known = history.filter((point) => point.known).length;
  const needed = Math.max(FEWEST_PERIODS, periods);
  if (known < needed) throw cannotTell(msg("forecast-short-history", { known, needed, grain }));
  if (known < history.length / 2)
    throw cannotTell(msg("forecast-mostly-gaps", { known, periods: history.length, grain }));
}

function backTestWording(
  values: number[],
  seasonal: boolean,
  { grain, periods, measure }: Request,
): [Message, ...Message[]] {
  const test = backTest(values, CYCLES[grain], periods);
  const error = difference(roughly(test.error), { ...measure.column, type: "number" });
  const share =
    test.meanSize > 0 && test.error >= SMALLEST_SHARE * test.meanSize
      ? figure(test.error / test.meanSize, PERCENT)
      : undefined;
  return [
    msg("forecast-back-test", { periods: test.periods, grain, error, share }),
    ...(test.error > test.naiveError ? [msg("forecast-no-better", { seasonal: test.seasonal })] : []),
    ...(seasonal && !test.seasonal ? [msg("forecast-tested-without-season")] : []),
  ];
}

async function forecastOf(study: Study, request: Request): Promise<Findings> {
  const { measure, time, grain, periods } = request;
  const { points, notes } = await wholePeriods(study, time, grain, measure.value);
  const { periods: history, gapsAreZero } = historyOf(points, grain, isTotal(measure));
  checkHistory(history, request);
  const values = history.map(({ value }) => value);
  const { future, seasonal } = project(values, CYCLES[grain], periods);
  // What has never been negative is not forecast to be, and a rate can't pass 100%.
  const floor = Math.min(...values) >= 0 ? 0 : Number.NEGATIVE_INFINITY;
  const bounded = (value: number): number => Math.max(floor, measure.column.fn === "rate" ? Math.min(1, value) : value);
  const ahead = future.map(({ value, low, high }, at) => ({
    start: addPeriods(history.at(-1)?.start ?? 0, grain, at + 1),
    figures: [value, low, high].map(bounded),
  }));

  const style = { ...measure.column, type: "number" as const };
  const columns = uniquelyNamed([
    { name: time.name, type: grain === "hour" ? "datetime" : "date", grain, source: time.origin?.column },
    { ...style, label: msg("heading", { of: style.label }) },
    statColumn("low", style),
    statColumn("high", style),
  ]);
  const [x, y = "", low = "", high = ""] = columns.map(({ name }) => name);
  const cell = (start: number): Cell =>
    grain === "hour" ? new Date(start).toISOString().slice(0, 19) : cellOfTime(start);
  const [next, last] = [ahead[0], ahead.at(-1)].map((point) => {
    const [, least = 0, most = 0] = point?.figures ?? [];
    const [value = null, from = null, to = null] = point?.figures.map((one) => roughly(one, most - least)) ?? [];
    const interval = msg("stat-interval", { from: figure(from, style), to: figure(to, style) });
    return msg("forecast-point", {
      period: periodName(point?.start ?? 0, grain),
      value: figure(value, style),
      interval,
    });
  });
  const [tested, ...warnings] = backTestWording(values, seasonal, request);
  const empty = isTotal(measure) ? 0 : null;
  const gaps = sumOf(history, ({ known }) => Number(!known));
  return {
    columns,
    rows: [
      ...history.map(({ start, value, known }) => [cell(start), known ? value : empty, null, null]),
      ...ahead.map(({ start, figures }) => [cell(start), ...figures]),
    ],
    population: study.population.wording(),
    summary: [
      msg("forecast-found", {
        what: style.label,
        points: [next, periods > 1 ? last : undefined].flatMap((point) => point ?? []),
      }),
      tested,
    ],
    notes: [
      ...measure.notes,
      ...notes,
      ...(await blankNotesOver(study, time, measure)),
      ...warnings,
      ...(gaps > 0 ? [msg("forecast-gaps", { gaps, grain, asZero: gapsAreZero })] : []),
      msg("forecast-method", { periods: history.length, grain, cycle: CYCLES[grain], seasonal }),
    ],
    chart: { kind: "forecast", x, y: [y], band: [low, high] },
  };
}

export const forecast = defineTool({
  name: "forecast",
  description: "Forecast a measure for the next periods.",
  arguments: [
    ...MEASURE_OVER_TIME,
    { name: "grain", type: "grain", label: { en: "Period", zh: "粒度" } },
    { name: "periods", type: "count", label: { en: "Periods ahead", zh: "预测期数" } },
  ],
  input: scopeInput.extend({
    measure: measureSchema,
    time: columnName,
    grain: z.enum(TIME_GRAINS).optional(),
    periods: z.number().int().min(1).max(200).optional(),
  }),
  review({ table, filters, when, figures: [chief], lasting }) {
    if (!when?.isLatest || !chief || lasting) return [];
    const args = { table, filters, measure: chief.measure, time: when.column, grain: when.grain, periods: 3 };
    // A director is shown none that is no better than a guess, or that knows nothing of the season.
    const keep = ({ notes, summary, rowCount }: Computed): boolean =>
      rowCount >= 2 * CYCLES[when.grain] + args.periods &&
      ![...notes, ...summary].some(({ code }) => code === "forecast-no-better");
    return [{ section: "outlook", title: msg("review-forecast", { of: chief.name }), args, keep }];
  },
  prepare(args, schema) {
    const scope = measureScope(schema, args, [args.time]);
    const bound = bindMeasure(scope, args.measure);
    if (bound.field && !["count", "count_distinct"].includes(bound.measure.fn) && bound.field.type !== "boolean") {
      requireNumber(bound.field, "forecast");
    }
    const time = fieldOf(scope, args.time);
    const holdsYears = time.type === "integer" && namesYear(time.name);
    const { grain = holdsYears ? "year" : "month", periods = 6 } = args;
    if (!holdsYears || grain !== "year") requireTime(time, "forecast");
    return studyRun(scope, [time, ...readByMeasure(bound)], async (study) => {
      const measure = await resolveMeasure(scope, bound, study.population, study.context);
      return forecastOf(study, { measure, time, grain, periods });
    });
  },
});
