import type { Text } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import type { Locale } from "@/lib/present/locale";
import type { Chart, ResultColumn } from "@/lib/results/result";
import type { chartText } from "./text";

/** A place along the x axis: a category, period, bin or number. */
export type Slot = { cell: Cell; label: string; position: number };

/** A bar, dot, slice or tile. One that stands for several rows, or for none, has no `row`. */
export type Point = {
  value: number;
  row?: Cell[];
  /** The index of its value's column. */
  column: number;
  /** An interval around the value or, in a waterfall, the two ends of the bar. */
  range?: [number, number];
  color?: string;
};

/** `points` has a place for each slot of the plot. */
export type Series = { label: string; color: string; style: ResultColumn; points: (Point | undefined)[] };

/** One of the small multiples. `measure` names and formats its value axis, whose `ticks` include both ends. */
export type Panel = { facet?: string; measure: ResultColumn; series: Series[]; ticks: number[] };

export type LegendItem = { label: string; color: string; shape?: "dashes" | "band" };

/** A chart laid out in terms of its data: all that is left to decide depends on the room it gets. */
export type Plot = {
  chart: Chart;
  columns: ResultColumn[];
  x: ResultColumn;
  /** The column whose values are the series. */
  color?: ResultColumn;
  /** The slots run along a scale, so some labels may be left out. */
  ordered: boolean;
  slots: Slot[];
  panels: Panel[];
  legend: LegendItem[];
  captions: string[];
};

export type Words = { t: Text<typeof chartText>; locale: Locale };
export type PanelProps = { plot: Plot; panel: Panel; index: number; width: number; height: number };

export function pointsOf(series: Series[]): Point[] {
  return series.flatMap(({ points }) => points.filter((point) => point !== undefined));
}

export function markId(panel: number, series: number, slot: number): string {
  return `${panel} ${series} ${slot}`;
}

export type Mark = { panel: Panel; series: Series; slot: Slot; at: number; point: Point };

export function findMark({ panels, slots }: Plot, id: string): Mark | undefined {
  const [panelAt = 0, seriesAt = 0, at = 0] = id.split(" ").map(Number);
  const panel = panels[panelAt];
  const series = panel?.series[seriesAt];
  const point = series?.points[at];
  const slot = slots[at];
  return panel && series && point && slot && { panel, series, slot, at, point };
}
