import { asBoxPlot, isAggregated, withoutBox } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import { type ChartWish, chooseChart, unmetWish } from "@/lib/present/chart-choice";
import type { Shape } from "@/lib/present/result-roles";
import type { Chart, Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import type { chartWords } from "./chart-text";

// The chart menu asks the rules that choose a chart, so it holds none of its own. They are loaded when it opens.

export type Look = keyof typeof chartWords;

const BAR_LOOKS: Partial<Record<Look, ChartWish>> = {
  bar: { kind: "bar", horizontal: false, stacked: false },
  across: { kind: "bar", horizontal: true, stacked: false },
  stacked: { kind: "bar", stacked: true },
  percent: { kind: "bar", percent: true },
};

export function wishOf({ plan, call }: Result): ChartWish {
  return (plan ?? (call.args as Plan)).chart ?? {};
}

export function lookOf(chart: Chart | null): Look | undefined {
  if (!chart) return "table";
  if (chart.kind !== "bar") return chart.kind === "forecast" ? undefined : chart.kind;
  if (chart.percent) return "percent";
  if (chart.stacked && (chart.color || chart.y.length > 1)) return "stacked";
  return chart.horizontal ? "across" : "bar";
}

function shapeOf(result: Result): Shape {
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
export function chartFor(result: Result, wish: ChartWish): Chart | undefined {
  const chart = chooseChart(shapeOf(result), { ...wish, color: wish.color ?? result.plan?.pivot });
  return chart && !unmetWish(chart, wish) ? chart : undefined;
}

/** The choice is part of the call, so that it lasts in the chat and on a board. */
export function callWith({ plan, call }: Result, chart: ChartWish, edited = plan): ToolCall {
  return edited
    ? { tool: "query", args: { ...edited, chart } }
    : { ...call, args: { ...(call.args as object), chart } };
}

/** The call that gives the result this look, if it can have it. */
export function callFor(result: Result, look: Look): ToolCall | undefined {
  const { plan, chart } = result;
  const { color, facet, shade, unit, target, line } = wishOf(result);
  const plain = { color, facet, shade, unit, ...(BAR_LOOKS[look] ?? { kind: look as ChartWish["kind"] }) };
  const boxed = look === "box" && plan && asBoxPlot(plan);
  if (boxed) return callWith(result, plain, boxed);
  const wish = [{ ...plain, target, line }, plain].find((each) => chartFor(result, each));
  const drawn = wish && chartFor(result, wish);
  const binned = result.columns.some(({ binWidth }) => binWidth);
  if (!wish || !drawn || lookOf(drawn) !== look || (look === "histogram" && !binned)) return undefined;
  const leavesBox = plan?.measures?.length === 5 && chart?.kind === "box" && look !== "box" && look !== "table";
  if (leavesBox && (look === "combo" || look === "scatter")) return undefined;
  return callWith(result, wish, leavesBox ? withoutBox(plan) : plan);
}
