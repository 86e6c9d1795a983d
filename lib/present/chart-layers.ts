import { sum } from "@/lib/base/lists";
import type { Chart, ComputedColumn, Layer } from "@/lib/results/result";
import type { ChartWish, Draft } from "./chart-kinds";
import { isNumeric, spacedName } from "./column-kind";
import { cellsIn } from "./result-roles";

const TAKES_TARGETS: Chart["kind"][] = ["bar", "line", "area", "combo"];
const GOAL = /\b(targets?|goals?|budget(ed)?|quota|plan(ned)?)\b|目标|预算|计划/;

/** The measure that the others aim at: the one wished for, or else the one of two amounts that is named as a goal. */
export function targetAmong(
  measures: ComputedColumn[],
  { target, kind = "bar", stacked }: ChartWish,
): ComputedColumn | undefined {
  const amounts = measures.filter((column) => isNumeric(column) && !column.derived);
  if (amounts.length < 2 || target === false || !TAKES_TARGETS.includes(kind)) return undefined;
  if (typeof target === "string")
    return amounts.find(({ name, source }) =>
      [name, source].some((each) => each?.toLowerCase() === target.toLowerCase()),
    );
  const plain = amounts.filter(({ format }) => format?.style !== "percent");
  const goals = plain.filter(({ name }) => GOAL.test(spacedName(name)));
  const alike = plain.length === 2 && plain[0]?.fn === plain[1]?.fn;
  return alike && goals.length === 1 && kind !== "combo" && !stacked ? goals[0] : undefined;
}

function middleOf(values: number[], figure: "average" | "median"): number {
  if (figure === "average") return sum(values) / values.length;
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[Math.floor((sorted.length - 1) / 2)] ?? 0) + (sorted[Math.floor(sorted.length / 2)] ?? 0)) / 2;
}

/** The chart with the goals and level lines that it can carry. */
export function withLayers(
  chart: Chart,
  { shape, wish }: Pick<Draft, "shape" | "wish">,
  target?: ComputedColumn,
): Chart {
  if (![...TAKES_TARGETS, "scatter", "box"].includes(chart.kind) || chart.percent) return chart;
  const layers: Layer[] = [...(chart.layers ?? [])];
  if (target) layers.push({ mark: "target", y: target.name });
  if (typeof wish.target === "number") layers.push({ mark: "rule", of: "target", value: wish.target });
  const lead = shape.columns.find(({ name }) => name === chart.y[0]);
  const values = lead ? cellsIn(shape, lead).flatMap((cell) => (cell === null ? [] : Number(cell))) : [];
  // The middle of a stack's parts is no level that a bar reaches, and that of a first page is not the result's.
  const level = !(chart.stacked && (chart.color || chart.y.length > 1)) && chart.kind !== "box";
  if (wish.line && level && values.length > 1 && shape.rows.length >= shape.rowCount)
    layers.push({ mark: "rule", of: wish.line, value: middleOf(values, wish.line) });
  return layers.length > 0 ? { ...chart, layers } : chart;
}
