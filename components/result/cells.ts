import type { Figure } from "@/lib/present/drill";
import type { Result } from "@/lib/results/result";

export { heading, isAmount, isQuantity } from "@/lib/present/cell-texts";

/** A figure that was clicked, in a table or a chart, and where on the screen. */
export type Picked = Figure & { at: { x: number; y: number } };
export type OnPick = (pick: Picked) => void;

const MOST_FIGURES = 12;

/** Whether to show large figures in place of a table. */
export function isFigures({ rowCount, columns }: Result): boolean {
  return rowCount === 1 && columns.length <= MOST_FIGURES;
}

/** Whether the result has a chart to draw. One row is drawn only as the steps of a funnel or a bridge. */
export function isCharted(result: Result): boolean {
  const { chart } = result;
  if (!chart || chart.kind === "table") return false;
  return (result.chartData ?? result).rows.length > 1 || (!chart.x && chart.y.length > 1);
}

export function centreOf(element: Element): Picked["at"] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}
