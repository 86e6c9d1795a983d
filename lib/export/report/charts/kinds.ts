import type { ChartRunOptions, ChartSeries, ChartValueAxis } from "docx/charts";
import { sumOf } from "@/lib/base/lists";
import { heading } from "@/lib/present/cell-texts";
import { formatCell, formatCompact } from "@/lib/present/format";
import type { Chart, Layer, ResultColumn } from "@/lib/results/result";
import { emsOf } from "../grid";
import { INK, MUTED, NEUTRAL, OPPOSITE, PRIMARY, SERIES, WHITE } from "../look";
import { word } from "../report";
import { distinctCells } from "../table";
import {
  axisOf,
  cellOf,
  columnOf,
  type Drawing,
  largest,
  numberFormat,
  plotted,
  seriesOf,
  type Values,
  valuesOf,
} from "./data";

/** `size` is of the type, in points, and `room` the chart's width in ems of it. */
export type Canvas = { size: number; room: number };
type Draw = (drawing: Drawing, canvas: Canvas) => ChartRunOptions | undefined;

const PERCENT: ResultColumn = { name: "", type: "number", format: { style: "percent" } };
/** The width of a figure over a bar, in ems. */
const LABEL_WIDTH = 3.6;
const MOST_STEPS = 60;

const fontOf = ({ size }: Canvas, color = MUTED): { size: number; color: string } => ({ size, color });

function valueAxis(drawing: Drawing, canvas: Canvas, column: ResultColumn, values: Values): ChartValueAxis {
  return { font: fontOf(canvas), numberFormat: numberFormat(column, largest(values), drawing.locale, true) };
}

function layerSeries(drawing: Drawing, layer: Layer, rows: Parameters<typeof valuesOf>[1], bars: boolean): ChartSeries {
  const { locale, chart } = drawing;
  const over = {
    type: "line",
    dataLabels: false,
    axis: "right" in layer && layer.right ? "secondary" : "primary",
  } as const;
  if (layer.mark === "rule") {
    const column = columnOf(drawing, chart.y[0]);
    const name = `${layer.label ?? word(layer.of ?? "target", locale)} ${formatCompact(layer.value, layer.right ? PERCENT : column, locale)}`;
    return {
      ...over,
      name,
      values: rows.map(() => plotted(layer.value, column)),
      color: MUTED,
      line: { width: 1.25, dash: "dash" },
    };
  }
  const own = { ...over, name: heading(columnOf(drawing, layer.y)), values: valuesOf(drawing, rows, layer.y) };
  if (layer.mark === "line") return { ...own, color: OPPOSITE, markers: rows.length <= 24 };
  // Over bars of unlike things, a line from one goal to the next would mean nothing.
  if (bars) return { ...own, type: undefined, dataLabels: undefined, color: NEUTRAL };
  return { ...own, color: INK, line: { width: 1.5, dash: "dash" } };
}

/** Bars, lines and areas, with what lies over them. */
const plain: Draw = (drawing, canvas) => {
  const { chart, locale } = drawing;
  const axis = axisOf(drawing);
  const { categories, ordered } = axis;
  const own = seriesOf(drawing, axis);
  const flows = chart.kind === "line" || chart.kind === "area";
  const stacking = chart.percent ? "percent" : chart.stacked && own.length > 1 ? "stacked" : "none";
  const layers = (chart.layers ?? []).filter(({ mark }) => mark === "rule" || !chart.color);
  const over = layers.map((layer) =>
    layerSeries(drawing, layer, axis.rowsOf(), !flows && !ordered && stacking === "none"),
  );
  const series: ChartSeries[] = [...own, ...over];
  const crowded = Math.max(...categories.map(emsOf)) * categories.length > canvas.room * 1.1;
  const across =
    !flows && !ordered && (chart.horizontal || crowded || chart.kind === "map") && series.every(({ type }) => !type);
  const measure = columnOf(drawing, chart.y[0]);
  const left = series.filter((each) => each.axis !== "secondary");
  const values = left.flatMap((each) => each.values);
  const marks = categories.length * (stacking === "none" ? series.filter(({ type }) => !type).length : 1);
  const labelled =
    stacking === "none" && (across ? marks <= 24 : marks * LABEL_WIDTH <= canvas.room) && !(flows && series.length > 1);
  const right = layers.find((layer) => layer.mark === "line" && layer.right);
  const bare = labelled && !flows && over.every(({ type }) => !type);
  return {
    type: flows ? (chart.kind as "line") : across ? "bar" : "column",
    categories,
    series,
    stacking,
    ...(flows
      ? chart.kind === "line" && { markers: categories.length <= 24 }
      : { gapWidth: chart.kind === "histogram" ? 6 : 55, ...(stacking === "none" && { overlap: -5 }) }),
    legend: series.length > 1 && { position: "bottom", font: fontOf(canvas) },
    dataLabels: labelled
      ? {
          value: true,
          font: fontOf(canvas, INK),
          position: chart.kind === "area" ? undefined : flows ? "above" : "outsideEnd",
          numberFormat: numberFormat(measure, largest(values), locale),
        }
      : undefined,
    categoryAxis: { font: fontOf(canvas), reverseOrder: across, labelRotation: ordered ? 0 : undefined },
    valueAxis: {
      ...(chart.percent ? valueAxis(drawing, canvas, PERCENT, [1]) : valueAxis(drawing, canvas, measure, values)),
      visible: !bare,
      gridlines: !bare,
      // Office would otherwise cut the bars short where they are of a like length.
      minimum: chart.kind !== "line" && values.every((value) => (value ?? 0) >= 0) ? 0 : undefined,
    },
    secondaryValueAxis:
      right?.mark === "line"
        ? valueAxis(drawing, canvas, columnOf(drawing, right.y), valuesOf(drawing, drawing.rows, right.y))
        : undefined,
  } as ChartRunOptions;
};

const pareto: Draw = (drawing, canvas) => {
  const { chart, columns, locale } = drawing;
  const amount = (row: Drawing["rows"][number]): number => Number(cellOf(drawing, row, chart.y[0]));
  const whole = columnOf(drawing, chart.y[0]).whole ?? sumOf(drawing.rows, amount);
  let running = 0;
  const rows = drawing.rows
    .toSorted((a, b) => amount(b) - amount(a))
    .map((row) => {
      running += amount(row);
      return [...row, running / whole];
    });
  const share = { ...PERCENT, name: "\0share", label: word("runningShare", locale) };
  const layers: Layer[] = [{ mark: "line", y: share.name, right: true }, ...(chart.layers ?? [])];
  const drawn = plain({ ...drawing, rows, columns: [...columns, share], chart: { ...chart, layers } }, canvas);
  return {
    ...drawn,
    secondaryValueAxis: { ...valueAxis(drawing, canvas, PERCENT, [1]), minimum: 0, maximum: 1 },
  } as ChartRunOptions;
};

const forecast: Draw = (drawing, canvas) => {
  const { chart, locale } = drawing;
  const axis = axisOf(drawing);
  const [values = [], low = [], high = []] = [chart.y[0], ...(chart.band ?? [])].map((name) =>
    valuesOf(drawing, axis.rowsOf(), name),
  );
  const first = low.findIndex((value) => value !== null);
  const part = (keep: (at: number) => boolean): Values => values.map((value, at) => (keep(at) ? value : null));
  const edge = (name: string | undefined, edgeValues: Values): ChartSeries => ({
    name: heading(columnOf(drawing, name)),
    values: edgeValues,
    color: NEUTRAL,
    line: { width: 1, dash: "shortDash" },
  });
  const series: ChartSeries[] = [
    { name: word("actual", locale), values: part((at) => at < first), color: PRIMARY },
    {
      name: word("forecast", locale),
      values: part((at) => at >= first - 1),
      color: OPPOSITE,
      line: { dash: "shortDash" },
    },
    edge(chart.band?.[0], low),
    edge(chart.band?.[1], high),
  ];
  const drawn = plain({ ...drawing, chart: { ...chart, kind: "line" } }, canvas);
  return {
    ...drawn,
    series,
    markers: false,
    dataLabels: undefined,
    legend: { position: "bottom", font: fontOf(canvas) },
  } as ChartRunOptions;
};

const pie: Draw = (drawing, canvas) => {
  const { chart, rows, locale } = drawing;
  const measure = columnOf(drawing, chart.y[0]);
  const values = valuesOf(drawing, rows, measure.name);
  const shown = values.slice(0, SERIES.length);
  const whole = measure.whole === undefined ? sumOf(values, Number) : plotted(measure.whole, measure);
  const rest = whole - sumOf(shown, Number);
  const others = rest > whole * 1e-9 ? [rest] : [];
  const names = rows
    .slice(0, shown.length)
    .map((row) => formatCompact(cellOf(drawing, row, chart.x), columnOf(drawing, chart.x), locale));
  return {
    type: "pie",
    categories: [...names, ...others.map(() => word("other", locale))],
    series: [
      {
        name: heading(measure),
        values: [...shown, ...others],
        colors: [...SERIES.slice(0, shown.length), ...others.map(() => NEUTRAL)],
      },
    ],
    legend: false,
    dataLabels: {
      category: true,
      percentage: true,
      position: "outsideEnd",
      numberFormat: "0.0%",
      font: fontOf(canvas, INK),
    },
  };
};

/** A step for each row or, with no `x`, for each measure of the one row. */
function stepsOf(drawing: Drawing): { name: string; value: number }[] {
  const { chart, rows, locale } = drawing;
  const valueIn = (row: Drawing["rows"][number] | undefined, y?: string): number => valuesOf(drawing, [row], y)[0] ?? 0;
  if (!chart.x) return chart.y.map((y) => ({ name: heading(columnOf(drawing, y)), value: valueIn(rows[0], y) }));
  return rows.map((row) => ({
    name: formatCompact(cellOf(drawing, row, chart.x), columnOf(drawing, chart.x), locale),
    value: valueIn(row, chart.y[0]),
  }));
}

const funnel: Draw = (drawing, canvas) => {
  const steps = stepsOf(drawing);
  if (steps.length > MOST_STEPS) return undefined;
  const measure = columnOf(drawing, drawing.chart.y[0]);
  const values = steps.map(({ value }) => value);
  const [first = 0] = values;
  const pointLabels = values.map((value, at) => ({
    text:
      formatCompact(value, measure, drawing.locale) +
      (at > 0 && first > 0 ? `  (${formatCell(value / first, PERCENT, drawing.locale)})` : ""),
    position: "outsideEnd" as const,
    font: fontOf(canvas, INK),
  }));
  return {
    type: "bar",
    categories: steps.map(({ name }) => name),
    series: [{ name: heading(measure), values, color: PRIMARY, pointLabels }],
    gapWidth: 30,
    legend: false,
    categoryAxis: { font: fontOf(canvas), reverseOrder: true },
    valueAxis: { visible: false, gridlines: false, minimum: 0, maximum: largest(values) * 1.25 || undefined },
  };
};

/** Stacked columns on a white foot, as analysts build one: PowerPoint's own kind opens in few other programs. */
const waterfall: Draw = (drawing, canvas) => {
  const { chart, locale } = drawing;
  const { start, end } = chart.totals ?? {};
  const measure = columnOf(drawing, chart.y[0]);
  const own = stepsOf(drawing).map((step, at) => ({ ...step, level: chart.levels?.includes(at) ?? false }));
  if (own.length > MOST_STEPS) return undefined;
  const level = (name: string, value: number): (typeof own)[number] => ({ name, value, level: true });
  const closing = chart.levels
    ? []
    : [
        level(
          word("total", locale),
          sumOf(own, ({ value }) => value),
        ),
      ];
  const steps =
    start && end ? [level(start.label, start.value), ...own, level(end.label, end.value)] : [...own, ...closing];
  let reached = 0;
  const bars = steps.map((step) => {
    const from = step.level ? 0 : reached;
    reached = from + step.value;
    return { ...step, low: Math.min(from, reached), high: Math.max(from, reached), reached };
  });
  const foot = bars.map(({ low, high }) => (low > 0 ? low : Math.min(high, 0)));
  const crosses = ({ low, high }: (typeof bars)[number]): boolean => low < 0 && high > 0;
  const lengths = bars.map((bar) => (crosses(bar) ? bar.high : bar.low < 0 ? bar.low - bar.high : bar.high - bar.low));
  const colors = bars.map(({ level, value }) => (level ? NEUTRAL : value < 0 ? OPPOSITE : PRIMARY));
  const pointLabels = bars.map(({ level, value }) => ({
    text: (!level && value > 0 ? "+" : "") + formatCompact(value, measure, locale),
    position: "above" as const,
    font: fontOf(canvas, INK),
  }));
  const [least, most] = [Math.min(...bars.map((bar) => bar.reached)), Math.max(...bars.map((bar) => bar.reached))];
  const cut = bars[0]?.level && least > most * 0.6 && most > least;
  if (cut) drawing.captions.add(word("cutAxis", locale));
  return {
    type: "column",
    stacking: "stacked",
    categories: bars.map(({ name }) => name),
    series: [
      { name: word("base", locale), values: foot, color: WHITE },
      { name: heading(measure), values: lengths, colors },
      { name: word("belowZero", locale), values: bars.map((bar) => (crosses(bar) ? bar.low : null)), colors },
      {
        name: word("labels", locale),
        values: bars.map(({ high }) => high),
        type: "line",
        color: WHITE,
        line: { width: 0.25 },
        pointLabels,
      },
    ],
    gapWidth: 40,
    legend: false,
    categoryAxis: { font: fontOf(canvas) },
    valueAxis: { visible: false, gridlines: false, minimum: cut ? least - (most - least) * 0.6 : undefined },
  };
};

const box: Draw = (drawing, canvas) => {
  const { chart, locale } = drawing;
  const axis = axisOf(drawing);
  const [least = [], lower = [], median = [], upper = [], greatest = []] = chart.y.map((y) =>
    valuesOf(drawing, axis.rowsOf(), y),
  );
  // Columns stack from zero.
  if (lower.some((value) => value === null || value < 0)) return undefined;
  drawing.captions.add(word("box", locale));
  const between = (from: Values, to: Values): Values => to.map((value, at) => Number(value) - Number(from[at]));
  const name = (at: number): string => heading(columnOf(drawing, chart.y[at]));
  const line = { color: MUTED, width: 1.25 };
  return {
    type: "column",
    stacking: "stacked",
    categories: axis.categories,
    series: [
      { name: name(1), values: lower, color: WHITE, errorBars: { type: "custom", minus: between(least, lower), line } },
      { name: `${name(2)} − ${name(1)}`, values: between(lower, median), color: PRIMARY },
      {
        name: `${name(3)} − ${name(2)}`,
        values: between(median, upper),
        color: "8FB6E6",
        errorBars: { type: "custom", plus: between(upper, greatest), line },
      },
    ],
    gapWidth: 90,
    legend: false,
    categoryAxis: { font: fontOf(canvas) },
    valueAxis: { ...valueAxis(drawing, canvas, columnOf(drawing, chart.y[2]), greatest), gridlines: false },
  };
};

const scatter: Draw = (drawing, canvas) => {
  const { chart, rows, locale } = drawing;
  const [x, y, by] = [columnOf(drawing, chart.x), columnOf(drawing, chart.y[0]), columnOf(drawing, chart.color)];
  const [xs, ys] = [valuesOf(drawing, rows, x.name), valuesOf(drawing, rows, y.name)];
  const colors = distinctCells(
    rows.map((row) => cellOf(drawing, row, chart.color)),
    by,
  );
  const groups = chart.color && colors.length <= SERIES.length ? colors : [undefined];
  const dots = groups
    .map((cell, at) => ({
      name: cell === undefined ? heading(y) : formatCompact(cell, by, locale),
      color: SERIES[at],
      markers: { shape: "circle" as const, size: rows.length > 200 ? 3 : 7 },
      points: rows.flatMap((row, place) => {
        const [across = null, up = null] = [xs[place], ys[place]];
        return across === null || up === null || (cell !== undefined && cellOf(drawing, row, chart.color) !== cell)
          ? []
          : { x: across, y: up };
      }),
    }))
    .filter(({ points }) => points.length > 0);
  if (dots.length === 0) return undefined;
  const { fit } = chart;
  const known = xs.filter((value) => value !== null);
  const points =
    fit && [Math.min(...known), Math.max(...known)].map((at) => ({ x: at, y: fit.intercept + fit.slope * at }));
  const fitted = points
    ? [
        {
          name: word("fitted", locale),
          points,
          markers: false,
          line: { color: OPPOSITE, width: 2, dash: "dash" as const },
        },
      ]
    : [];
  const titled = (column: ResultColumn, values: Values): ChartValueAxis => ({
    ...valueAxis(drawing, canvas, column, values),
    title: { text: heading(column), font: fontOf(canvas) },
  });
  return {
    type: "scatter",
    series: [...dots, ...fitted],
    legend: dots.length > 1 && { position: "bottom", font: fontOf(canvas) },
    xAxis: { ...titled(x, xs), gridlines: false },
    yAxis: titled(y, ys),
  };
};

/** Office draws a map only from its own online service, so places are ranked as bars. */
const map: Draw = (drawing, canvas) => {
  const { chart, rows } = drawing;
  const amount = (row: Drawing["rows"][number]): number => Number(cellOf(drawing, row, chart.y[0]));
  return chart.at ? undefined : plain({ ...drawing, rows: rows.toSorted((a, b) => amount(b) - amount(a)) }, canvas);
};

/** A kind that is not here is shown as a table. */
export const KINDS: Partial<Record<Chart["kind"], Draw>> = {
  bar: plain,
  line: plain,
  area: plain,
  histogram: plain,
  combo: plain,
  pareto,
  forecast,
  pie,
  funnel,
  waterfall,
  box,
  scatter,
  map,
};
