import { isAggregated } from "@/lib/plan/edits";
import type { Chart, Computed, Result } from "@/lib/results/result";
import { type ChartWish, chooseChart, unmetWish } from "./chart-choice";
import type { Shape } from "./result-roles";

type Shown = Pick<Result | Computed, "plan" | "columns" | "rows" | "rowCount" | "chartData">;

/** A finished result as the rules for charts see it. */
export function shapeOf(result: Shown): Shape {
  const { plan, chartData } = result;
  const long = plan?.pivot ? chartData : undefined;
  const columns = (long ?? result).columns.map(({ label: _label, ...column }) => column);
  const rowCount = long?.rows.length ?? result.rowCount;
  const cut = Boolean(plan?.limit && result.rowCount >= plan.limit);
  const [{ measure = 0, column, desc = false } = { desc: true }] = plan?.sort ?? [];
  const by = columns.find((each) => (column ? each.name === column : each.measure === measure));
  const listing = plan && !isAggregated(plan);
  const partial = cut || Boolean(plan?.having?.length);
  return {
    columns,
    rows: (long ?? result).rows,
    rowCount,
    listing,
    partial,
    sorted: cut && by ? { by, desc, cut } : undefined,
  };
}

/** The chart that a wish would give, if it would be met. */
export function chartFor(result: Shown, wish: ChartWish): Chart | undefined {
  const chart = chooseChart(shapeOf(result), { ...wish, color: wish.color ?? result.plan?.pivot });
  return chart && !unmetWish(chart, wish) ? chart : undefined;
}
