import { isNumeric } from "@/lib/present/column-kind";
import type { Figure } from "@/lib/present/drill";
import type { Result, ResultColumn } from "@/lib/results/result";

/** A figure that was clicked, in a table or a chart, and where on the screen. */
export type Picked = Figure & { at: { x: number; y: number } };
export type OnPick = (pick: Picked) => void;

export function heading({ label, name }: ResultColumn): string {
  return label ?? name;
}

/** A number that is an amount, and does not stand for a weekday or a bin. */
export function isQuantity(column: ResultColumn): boolean {
  return isNumeric(column) && !column.grain && !column.binWidth;
}

/** A quantity that was measured or listed. One that names a group reads as a label. */
export function isAmount(column: ResultColumn): boolean {
  return isQuantity(column) && column.group === undefined;
}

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
