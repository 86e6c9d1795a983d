import type { Cell } from "@/lib/engines/engine";
import type { Chart, ComputedColumn } from "@/lib/results/result";

export const MOST_SERIES = 12;
export const MOST_CATEGORIES = 40;
const MOST_ORDERED_MARKS = 400;

/** Leaves out the categories and panels past what can be told apart. Gives `rows` itself if all fit. */
export function fitChart(chart: Chart, columns: ComputedColumn[], rows: Cell[][]): Cell[][] {
  const place = (name: string | undefined): number => columns.findIndex((column) => column.name === name);
  const size = place(chart.y[0]);
  let kept = rows;
  const keep = (name: string | undefined, most: number, largest: boolean): void => {
    const at = place(name);
    if (at < 0) return;
    const weights = new Map<Cell | undefined, number>();
    for (const row of kept) weights.set(row[at], (weights.get(row[at]) ?? 0) + Math.abs(Number(row[size])));
    if (weights.size <= most) return;
    const order = largest ? [...weights].sort(([, a], [, b]) => b - a) : [...weights];
    const shown = new Set(order.slice(0, most).map(([cell]) => cell));
    kept = kept.filter((row) => shown.has(row[at]));
  };
  keep(chart.facet, MOST_SERIES, true);
  // The page folds surplus series into one, but a heat map has a row for each.
  if (chart.kind === "heatmap" || chart.kind === "cohort") keep(chart.color, MOST_CATEGORIES, true);
  if (["bar", "combo", "box", "histogram", "heatmap", "cohort"].includes(chart.kind)) {
    const categories = columns[place(chart.x)]?.type === "text";
    keep(chart.x, categories ? MOST_CATEGORIES : MOST_ORDERED_MARKS, categories && chart.color !== undefined);
  }
  return kept;
}
