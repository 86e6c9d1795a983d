import { dialectOf } from "@/lib/engines/dialect";
import { quoteName } from "@/lib/engines/sql-text";
import { type ChartWish, chooseChart } from "@/lib/present/chart-choice";
import { fitChart } from "@/lib/present/chart-fit";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Shape } from "@/lib/present/result-roles";
import { type Chart, type Computed, PAGE_ROWS } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import type { BoundPlan } from "../bind-plan";
import { lookUp } from "./look-up";
import { helperName } from "./selection";

/** The most points that reach the browser. */
export const CHART_ROWS = 4000;

export type Drawing = Pick<Computed, "chart" | "chartData" | "notes">;

export function wishOf({ plan, color, pivot, facet }: BoundPlan, columns: Shape["columns"]): ChartWish {
  return { ...plan.chart, color: columns[color ?? pivot ?? -1]?.name, facet: columns[facet ?? -1]?.name };
}

/** Rows often repeat in a cycle, which a prime step is unlikely to share. */
export function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) if (least % divisor === 0) return primeFrom(least + 1);
  return least;
}

/** Every so-manyth point of a scatter, or every so-manyth x of a line with all its series, picked in the engine. */
async function sample(
  shape: Shape,
  sql: string,
  along: string | undefined,
  context: RunContext,
): Promise<Shape["rows"]> {
  const stride = primeFrom(Math.ceil(shape.rowCount / CHART_ROWS));
  const place = helperName(
    shape.columns.map((column) => ({ column, sql: "" })),
    "place",
  );
  const numbered = `select *, ${along ? `dense_rank() over (order by ${quoteName(along)})` : "row_number() over ()"} as ${place} from (\n${sql}\n) as whole`;
  const names = shape.columns.map(({ name }) => quoteName(name)).join(", ");
  const picked = `select ${names} from (${numbered}) as numbered where (${place} - 1) % ${stride} = 0 order by ${place} limit ${2 * CHART_ROWS}`;
  return (await context.engine.run(picked, context.signal)).rows;
}

/** The chart for a result, with its own rows where the first page is too few or too many. `sql` gives every row. */
export async function drawResult(
  shape: Shape,
  sql: string,
  context: RunContext,
  wish: ChartWish = {},
): Promise<Drawing> {
  const chart = chooseChart(shape, wish);
  const notes =
    wish.kind && shape.rowCount > 0 && chart?.kind !== wish.kind ? [msg("chart-wish-unmet", { kind: wish.kind })] : [];
  if (!chart) return { chart, notes };
  const { columns, rowCount } = shape;
  const sampled = shape.rows.length < rowCount && ["scatter", "line", "area"].includes(chart.kind);
  const points = sampled
    ? await sample(shape, sql, chart.kind === "scatter" ? undefined : chart.x, context)
    : shape.rows;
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
  sql: string,
  population: Message,
  context: RunContext,
): Promise<Message[] | undefined> {
  const [x, y] = [chart.x, chart.y[0]].map((name) =>
    columns.find((column) => column.name === name && isNumeric(column)),
  );
  if (!x || !y || rowCount < 3) return undefined;
  const pair = [x, y].map(({ name }) => dialectOf(context.engine.kind).real(quoteName(name)));
  const [[r] = []] = await lookUp(context, `select corr(${pair.join(", ")}) from (\n${sql}\n) as points`);
  return typeof r === "number" ? [msg("says-scatter", { x: x.name, y: y.name, r, population })] : undefined;
}
