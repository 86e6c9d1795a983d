import { sum } from "@/lib/base/lists";
import { heading } from "../result/cells";
import { MOST_SERIES, NEUTRAL, OPPOSITE, PRIMARY, rampColor, seriesColor } from "./palette";
import { type LegendItem, type Panel, type Plot, type Point, pointsOf, type Series, type Words } from "./plot";
import { extent, roundTicks } from "./scale";
import { isAdditive, mergePoints, mergeSeries, weightOf } from "./series";

const MOST_CATEGORIES = 40;
const MOST_TILE_ROWS = 40;
const VALUE_STEPS = 5;

function mapSeries(plot: Plot, change: (series: Series[]) => Series[]): Plot {
  return { ...plot, panels: plot.panels.map((panel) => ({ ...panel, series: change(panel.series) })) };
}

function withCaption(plot: Plot, caption: string): Plot {
  return { ...plot, captions: [...plot.captions, caption] };
}

function limitSlots(plot: Plot, { t }: Words): Plot {
  const { slots, ordered, chart } = plot;
  if (ordered || slots.length <= MOST_CATEGORIES || !["bar", "heatmap"].includes(chart.kind)) return plot;
  const cut = mapSeries({ ...plot, slots: slots.slice(0, MOST_CATEGORIES) }, (all) =>
    all.map((series) => ({ ...series, points: series.points.slice(0, MOST_CATEGORIES) })),
  );
  return withCaption(cut, t.firstOf(MOST_CATEGORIES, slots.length, heading(plot.x)));
}

/** Keeps as many series as can be told apart, each in one colour across the panels. */
function colorSeries(plot: Plot, { t }: Words): Plot {
  const all = plot.panels.flatMap(({ series }) => series);
  const weights = new Map<string, number>();
  for (const series of all) weights.set(series.label, (weights.get(series.label) ?? 0) + weightOf([series]));
  const tiles = plot.chart.kind === "heatmap";
  const most = tiles ? MOST_TILE_ROWS : MOST_SERIES;
  const largest = [...weights].sort((a, b) => b[1] - a[1]).map(([label]) => label);
  const labels = [...weights.keys()].filter((label) => largest.indexOf(label) < most);
  const merges =
    plot.chart.stacked || (!tiles && plot.chart.kind === "bar" && all.every(({ style }) => isAdditive(style)));
  const paint = (at: number): string => (plot.color?.binWidth ? rampColor(at, labels.length) : seriesColor(at));
  const colored = mapSeries(plot, (series) => [
    ...series
      .filter(({ label }) => labels.includes(label))
      .map((each) => ({ ...each, color: paint(labels.indexOf(each.label)) })),
    ...mergeSeries(merges ? series.filter(({ label }) => !labels.includes(label)) : [], t.other),
  ]);
  const named = new Map(colored.panels.flatMap(({ series }) => series.map(({ label, color }) => [label, color])));
  const needed = !tiles && (plot.color || colored.panels.some(({ series }) => series.length > 1));
  const legend = needed ? [...named].map(([label, color]) => ({ label, color })) : [];
  const panels = colored.panels.filter(({ series }) => series.length > 0);
  const done = { ...colored, panels, legend };
  return labels.length < weights.size && !merges ? withCaption(done, t.largestOf(labels.length, weights.size)) : done;
}

/** Slices past the palette become one, so that the circle stays whole. */
function asPie(plot: Plot, { t }: Words): Plot {
  const merged = plot.slots.length > MOST_SERIES;
  const other = { cell: null, label: t.other, position: MOST_SERIES };
  const slots = merged ? [...plot.slots.slice(0, MOST_SERIES), other] : plot.slots;
  return mapSeries({ ...plot, slots }, (all) =>
    all.map(({ points, ...series }) => ({
      ...series,
      points: slots
        .map((slot, at) => (slot === other ? mergePoints(points.slice(at)) : points[at]))
        .map((point, at) => point && { ...point, color: seriesColor(at) }),
    })),
  );
}

/** Each change floats from where the last one ended, between the two totals. */
function asWaterfall(plot: Plot, { t }: Words): Plot {
  const { start, end } = plot.chart.totals ?? {};
  const total = (value: number): Point => ({ value, column: -1, color: NEUTRAL });
  const slotOf = (label: string): Plot["slots"][number] => ({ cell: null, label, position: 0 });
  const slots = start && end ? [slotOf(start.label), ...plot.slots, slotOf(end.label)] : plot.slots;
  const legend = [
    { label: t.increase, color: PRIMARY },
    { label: t.decrease, color: OPPOSITE },
  ];
  return mapSeries({ ...plot, slots, legend }, (all) =>
    all.map((series) => {
      let level = start?.value ?? 0;
      const steps = series.points.map((point): Point | undefined => {
        const from = level;
        level += point?.value ?? 0;
        return point && { ...point, range: [from, level], color: point.value < 0 ? OPPOSITE : PRIMARY };
      });
      return { ...series, points: start && end ? [total(start.value), ...steps, total(end.value)] : steps };
    }),
  );
}

function guides({ chart }: Plot, { t }: Words): LegendItem[] {
  if (chart.fit) return [{ label: t.fitted, color: OPPOSITE, shape: "dashes" }];
  if (chart.kind !== "forecast") return [];
  return [
    { label: t.actual, color: PRIMARY },
    { label: t.forecast, color: PRIMARY, shape: "dashes" },
    { label: t.interval, color: PRIMARY, shape: "band" },
  ];
}

/** The values that the axis must reach. */
function reach({ chart, slots }: Plot, { series }: Panel): number[] {
  const points = pointsOf(series);
  if (chart.kind === "waterfall") return points.flatMap(({ value, range }) => range ?? [value]);
  if (!chart.stacked) return points.flatMap(({ value, range }) => [value, ...(range ?? [])]);
  return slots.flatMap((_, at) => {
    const values = series.map((each) => each.points[at]?.value ?? 0);
    return [sum(values.filter((value) => value < 0)), sum(values.filter((value) => value > 0))];
  });
}

/** Facets of one measure share their axis. Lengths are read from zero; a line may leave it out when far from it. */
function withTicks(plot: Plot, { t }: Words): Plot {
  const { kind } = plot.chart;
  const panels = plot.panels.map((panel) => {
    const peers = plot.panels.filter(({ measure }) => measure.name === panel.measure.name);
    const [low, high] = extent(peers.flatMap((peer) => reach(plot, peer)));
    if (kind === "heatmap") return { ...panel, ticks: [low, high] };
    const far = low > high * 0.5 || high < low * 0.5;
    const free = kind === "scatter" || (far && ["line", "forecast", "waterfall"].includes(kind) && low * high > 0);
    // The shorter total of a waterfall still needs a visible bar.
    const margin = kind === "waterfall" ? (high - low) * 0.3 : 0;
    const [from, to] = free ? [low - (low > 0 ? margin : 0), high + (high < 0 ? margin : 0)] : extent([0, low, high]);
    const whole = panel.series.every(({ style }) => style.type === "integer");
    return { ...panel, ticks: roundTicks(from, to, VALUE_STEPS, whole, panel.measure.format?.style === "duration") };
  });
  const cut = kind === "waterfall" && panels.some(({ ticks }) => !ticks.includes(0));
  return cut ? withCaption({ ...plot, panels }, t.cutAxis) : { ...plot, panels };
}

/** Cuts a plot to what can be read, and adds its colours, legend and value axes. */
export function finish(raw: Plot, words: Words): Plot {
  if (raw.chart.kind === "pie") return asPie(raw, words);
  const plot = raw.chart.kind === "waterfall" ? asWaterfall(raw, words) : colorSeries(limitSlots(raw, words), words);
  return withTicks({ ...plot, legend: [...plot.legend, ...guides(plot, words)] }, words);
}
