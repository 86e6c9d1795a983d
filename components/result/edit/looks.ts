import { asBoxPlot, withoutBox } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import type { ChartWish } from "@/lib/present/chart-choice";
import { chartFor } from "@/lib/present/result-chart";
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

/** The plan that the menus change. An analysis or SQL takes a wish itself, and so keeps its sentence and definitions. */
export function ownPlan({ plan, call, settled }: Result): Plan | undefined {
  return settled || call.tool === "run_sql" ? undefined : plan;
}

export function wishOf(result: Result): ChartWish {
  return (ownPlan(result) ?? (result.call.args as Plan)).chart ?? {};
}

export function lookOf(chart: Chart | null): Look | undefined {
  if (!chart) return "table";
  if (chart.kind !== "bar") return chart.kind === "forecast" ? undefined : chart.kind;
  if (chart.percent) return "percent";
  if (chart.stacked && (chart.color || chart.y.length > 1)) return "stacked";
  return chart.horizontal ? "across" : "bar";
}

/** The choice is part of the call, so that it lasts in the chat and on a board. */
export function callWith(result: Result, chart: ChartWish, edited = ownPlan(result)): ToolCall {
  const { call } = result;
  return edited
    ? { tool: "query", args: { ...edited, chart } }
    : { ...call, args: { ...(call.args as object), chart } };
}

/** The call that gives the result this look, if it can have it. */
export function callFor(result: Result, look: Look): ToolCall | undefined {
  const [plan, { chart }] = [ownPlan(result), result];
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
