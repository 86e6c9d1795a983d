import type { ReactNode } from "react";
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
  /** In a 100% stack, what `value` is the share of. */
  amount?: number;
};

/** `points` has a place for each slot of the plot. */
export type Series = { label: string; color: string; style: ResultColumn; points: (Point | undefined)[] };

/** A series that a layer draws over the chart's own. */
export type Overlay = Series & { mark: "line" | "target"; right?: boolean };
export type Rule = { value: number; label: string; right?: boolean };

/** `measure` names and formats a value axis, whose `ticks` include both ends. */
export type Axis = { measure: ResultColumn; ticks: number[] };

/** One of the small multiples. */
export type Panel = Axis & { facet?: string; series: Series[]; overlays: Overlay[]; rules: Rule[]; right?: Axis };

export type LegendItem = { label: string; color: string; shape?: "line" | "dashes" | "band" };

/** A chart laid out in terms of its data: all that is left to decide depends on the room it gets. */
export type Plot = {
  kind: Kind;
  chart: Chart;
  columns: ResultColumn[];
  /** A limit or a condition has left groups out, so those drawn are no whole. */
  partial: boolean;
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

export type Data = { chart: Chart; columns: ResultColumn[]; rows: Cell[][] };
/** A line of a tooltip. */
export type Detail = { label: string; text: string; color?: string; strong?: boolean };

/** All that the page knows about one kind of chart. */
export type Kind = {
  /**
   * How x runs: as the `rows` do; along its scale unless the rows are `ranked`; along its `scale` in even steps; or
   * `continuous`, by position.
   */
  order: "rows" | "ranked" | "scale" | "continuous";
  /** Restates the data, where `x` and `y` are not simply the slots and the series. */
  read?(data: Data, words: Words): Data;
  /** Cuts the plot to what can be read, and adds its colours, legend and axes. */
  finish(plot: Plot, words: Words): Plot;
  draw(props: PanelProps): ReactNode;
  /** Whether the values run across. */
  across?(plot: Plot, width: number): boolean;
  /** The height that a panel needs, where its contents decide that. */
  height?(plot: Plot, width: number): number | undefined;
  /** What stands above a panel and below it, in place of the axes' titles. */
  titles?(plot: Plot, panel: Panel): [top: string, bottom: string];
  /** A tooltip's lines. `usual` gives the value of each series. */
  details?(mark: Mark, usual: Detail[], plot: Plot, words: Words): Detail[];
};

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
  const series = panel && [...panel.series, ...panel.overlays][seriesAt];
  const point = series?.points[at];
  const slot = slots[at];
  return panel && series && point && slot && { panel, series, slot, at, point };
}
