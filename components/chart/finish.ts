import { sum } from "@/lib/base/lists";
import { addsUp } from "@/lib/present/column-kind";
import { heading } from "../result/cells";
import { INK, MOST_SERIES, PALE, rampColor, seriesColor } from "./palette";
import { type LegendItem, type Panel, type Plot, pointsOf, type Series, type Words } from "./plot";
import { evenTicks, extent, roundTicks, SHARE, shortNumber } from "./scale";
import { mergeSeries, weightOf } from "./series";

// The steps from which the kinds make their `finish`.

const MOST_CATEGORIES = 40;
const VALUE_STEPS = 5;

export function mapSeries(plot: Plot, change: (series: Series[]) => Series[]): Plot {
  return { ...plot, panels: plot.panels.map((panel) => ({ ...panel, series: change(panel.series) })) };
}

export function withCaption(plot: Plot, caption: string): Plot {
  return { ...plot, captions: [...plot.captions, caption] };
}

export function withLegend(plot: Plot, ...items: LegendItem[]): Plot {
  return { ...plot, legend: [...plot.legend, ...items] };
}

export function limitSlots(plot: Plot, { t }: Words): Plot {
  const { slots, ordered } = plot;
  if (ordered || slots.length <= MOST_CATEGORIES) return plot;
  const cut = <Each extends Series>(all: Each[]): Each[] =>
    all.map((series) => ({ ...series, points: series.points.slice(0, MOST_CATEGORIES) }));
  const panels = plot.panels.map((panel) => ({ ...panel, series: cut(panel.series), overlays: cut(panel.overlays) }));
  const caption = t.firstOf(MOST_CATEGORIES, slots.length, heading(plot.x));
  return withCaption({ ...plot, panels, slots: slots.slice(0, MOST_CATEGORIES) }, caption);
}

/** Keeps as many series as can be told apart, each in one colour across the panels. */
export function colorSeries(plot: Plot, { t, locale }: Words, most = MOST_SERIES): Plot {
  const all = plot.panels.flatMap(({ series }) => series);
  const weights = new Map<string, number>();
  for (const series of all) weights.set(series.label, (weights.get(series.label) ?? 0) + weightOf([series]));
  const largest = [...weights].sort((a, b) => b[1] - a[1]).map(([label]) => label);
  const labels = [...weights.keys()].filter((label) => largest.indexOf(label) < most);
  const merges =
    plot.chart.stacked || (plot.chart.kind === "bar" && all.every(({ style }) => style.fn && addsUp(style)));
  // Pale bars let a line and its figures be read over them.
  const underLine =
    plot.kind.order !== "continuous" &&
    labels.length === 1 &&
    plot.panels[0]?.overlays.some(({ mark }) => mark === "line");
  function paint(at: number): string {
    if (underLine) return PALE;
    return plot.color?.binWidth ? rampColor(at, labels.length) : seriesColor(at);
  }
  const colored = mapSeries(plot, (series) => [
    ...series
      .filter(({ label }) => labels.includes(label))
      .map((each) => ({ ...each, color: paint(labels.indexOf(each.label)) })),
    ...mergeSeries(merges ? series.filter(({ label }) => !labels.includes(label)) : [], t.other),
  ]);
  const named = new Map(colored.panels.flatMap(({ series }) => series.map(({ label, color }) => [label, color])));
  const { overlays = [], rules = [], measure } = plot.panels[0] ?? {};
  const needed = plot.color || overlays.length > 0 || colored.panels.some(({ series }) => series.length > 1);
  const dashed = plot.kind.order === "continuous";
  const legend: LegendItem[] = [
    ...(needed ? [...named].map(([label, color]) => ({ label, color })) : []),
    ...overlays.map(
      ({ label, color, mark }): LegendItem => ({
        label,
        color,
        shape: mark === "target" && dashed ? "dashes" : "line",
      }),
    ),
    ...rules
      .filter(({ label, right }) => label || !right)
      .map(({ label, value, right }): LegendItem => {
        const style = (right ? overlays.find((each) => each.right)?.style : measure) ?? plot.x;
        return { label: `${label} ${shortNumber(value, style, locale)}`.trim(), color: INK, shape: "dashes" };
      }),
  ];
  const panels = colored.panels.filter(({ series }) => series.length > 0);
  const done = { ...colored, panels, legend };
  return labels.length < weights.size && !merges ? withCaption(done, t.largestOf(labels.length, weights.size)) : done;
}

/** In a 100% stack, each part becomes its share of its slot. */
export function asShares(plot: Plot): Plot {
  if (!plot.chart.percent) return plot;
  const panels = plot.panels.map((panel) => {
    const totals = plot.slots.map((_, at) => sum(panel.series.map(({ points }) => points[at]?.value ?? 0)));
    const series = panel.series.map((each) => ({
      ...each,
      points: each.points.map(
        (point, at) => point && { ...point, amount: point.value, value: point.value / (totals[at] || 1) },
      ),
    }));
    return { ...panel, series, measure: { ...SHARE, name: panel.measure.name, label: panel.measure.label } };
  });
  return { ...plot, panels };
}

/** The values that a panel's own series reach. */
function reach({ chart, slots }: Plot, { series }: Panel): number[] {
  if (!chart.stacked) return pointsOf(series).flatMap(({ value, range }) => [value, ...(range ?? [])]);
  return slots.flatMap((_, at) => {
    const values = series.map((each) => each.points[at]?.value ?? 0);
    return [sum(values.filter((value) => value < 0)), sum(values.filter((value) => value > 0))];
  });
}

function layerValues({ overlays, rules }: Panel, right: boolean): number[] {
  const onSide = (layer: { right?: boolean }): boolean => Boolean(layer.right) === right;
  return [...pointsOf(overlays.filter(onSide)), ...rules.filter(onSide)].map(({ value }) => value);
}

export type Span = (low: number, high: number) => [from: number, to: number];

/** Lengths are read from zero. */
const fromZero: Span = (low, high) => extent([0, low, high]);
export const tight: Span = (low, high) => [low, high];

export function isFarFromZero(low: number, high: number): boolean {
  return (low > high * 0.5 || high < low * 0.5) && low * high > 0;
}

/** Facets of one measure share their axes. */
export function withTicks(plot: Plot, span = fromZero, values = (panel: Panel): number[] => reach(plot, panel)): Plot {
  const panels = plot.panels.map((panel): Panel => {
    const peers = plot.panels.filter(({ measure }) => measure.name === panel.measure.name);
    const [from, to] = span(...extent(peers.flatMap((peer) => [...values(peer), ...layerValues(peer, false)])));
    const second = panel.overlays.find(({ right }) => right);
    const whole = panel.measure.type === "integer" && panel.series.every(({ style }) => style.type === "integer");
    if (!second)
      return { ...panel, ticks: roundTicks(from, to, VALUE_STEPS, whole, panel.measure.format?.style === "duration") };
    const [low, high] = fromZero(...extent(peers.flatMap((peer) => layerValues(peer, true))));
    // A line that dips keeps clear of the figures at the bars' feet.
    const floor = low < 0 ? low - (high - low) * 0.15 : low;
    const ticks = evenTicks(from, whole ? Math.max(to, VALUE_STEPS) : to, VALUE_STEPS);
    return { ...panel, ticks, right: { measure: second.style, ticks: evenTicks(floor, high, VALUE_STEPS) } };
  });
  return { ...plot, panels };
}
