import { primeFrom } from "@/lib/base/lists";
import { type ChartWish, chooseChart, unmetWish } from "@/lib/present/chart-choice";
import { fitChart } from "@/lib/present/chart-fit";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Shape } from "@/lib/present/result-roles";
import type { BoundPlan } from "@/lib/query/bind/plan";
import type { RunContext } from "@/lib/query/context";
import { lookUpRow, rowsOf } from "@/lib/query/run";
import { type Chart, type Computed, PAGE_ROWS } from "@/lib/results/result";
import { type Column, call, windowed } from "@/lib/tree/expr";
import { define, derive, limit, type Rel, select, sort, where } from "@/lib/tree/rel";

/** The most points that reach the browser. */
export const CHART_ROWS = 4000;

export type Drawing = Pick<Computed, "chart" | "chartData" | "notes">;

export function wishOf({ plan, color, pivot, facet }: BoundPlan, columns: Shape["columns"]): ChartWish {
  const nameAt = (index?: number): string | undefined => (index === undefined ? undefined : columns[index]?.name);
  return { ...plan.chart, color: nameAt(color ?? pivot), facet: nameAt(facet) };
}

/** A chart of rows that are all at hand, with as many of them as it can show. */
export function drawRows(chart: Chart | null, { columns, rows, rowCount }: Shape): Drawing {
  const drawn = chart ? fitChart(chart, columns, rows) : rows;
  const cut = chart && chart.kind !== "table" && drawn.length < rowCount;
  return {
    chart,
    chartData: drawn === rows ? undefined : { columns, rows: drawn },
    notes: cut ? [msg("chart-shows-part", { shown: drawn.length, rows: rowCount })] : [],
  };
}

/** Every so-manyth point of a scatter, or every so-manyth x of a line with all its series, picked in the engine. */
function sample(
  { columns, rowCount }: Shape,
  whole: Rel,
  along: string | undefined,
  context: RunContext,
): Promise<Shape["rows"]> {
  const by = whole.columns[columns.findIndex(({ name }) => name === along)];
  const place = define(by ? windowed(call("dense_rank"), { order: [{ by }] }) : windowed(call("row_number")), "place");
  const isPicked = call(
    "eq",
    call("mod", call("subtract", place.column, 1), primeFrom(Math.ceil(rowCount / CHART_ROWS))),
    0,
  );
  const picked = sort(where(derive(whole, [place]), isPicked), [{ by: place.column }]);
  return rowsOf(select(limit(picked, 2 * CHART_ROWS), whole.columns), context);
}

/** The chart for a result, with its own rows where the first page is too few or too many. `whole` gives every row. */
export async function drawResult(
  shape: Shape,
  whole: Rel,
  context: RunContext,
  wish: ChartWish = {},
): Promise<Drawing> {
  const chart = chooseChart(shape, wish);
  const unmet = shape.rowCount > 0 && unmetWish(chart, wish);
  const notes = unmet ? [msg("chart-wish-unmet", { kind: unmet })] : [];
  if (!chart || chart.kind === "table") return { chart, notes };
  const { columns, rowCount } = shape;
  const dotted = chart.kind === "scatter" || chart.at !== undefined;
  const sampled = shape.rows.length < rowCount && (dotted || chart.kind === "line" || chart.kind === "area");
  const points = sampled ? await sample(shape, whole, dotted ? undefined : chart.x, context) : shape.rows;
  const rows = fitChart(chart, columns, points);
  if (rows.length < rowCount) {
    notes.push(
      msg(sampled && rows === points ? "chart-shows-sample" : "chart-shows-part", {
        shown: rows.length,
        rows: rowCount,
      }),
    );
  }
  return { chart, notes, chartData: rows === shape.rows && rows.length <= PAGE_ROWS ? undefined : { columns, rows } };
}

/** Which way a scatter leans, from all its points rather than those drawn. */
export async function scatterSummary(
  chart: Chart,
  { columns, rowCount }: Shape,
  whole: Rel,
  context: RunContext,
): Promise<Message[] | undefined> {
  const [x, y] = [chart.x, chart.y[0]].map((name) =>
    columns.find((column) => column.name === name && isNumeric(column)),
  );
  if (!x || !y || rowCount < 3) return undefined;
  const pair = [x, y].map((column) => whole.columns[columns.indexOf(column)] as Column);
  const [r] = await lookUpRow(context, whole, [call("corr", ...pair)]);
  return typeof r === "number" ? [msg("says-scatter", { x: x.name, y: y.name, r })] : undefined;
}
