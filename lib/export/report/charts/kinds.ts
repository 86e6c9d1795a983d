import type { ChartValueAxis } from "docx/charts";
import { extent, sumOf } from "@/lib/base/lists";
import { heading } from "@/lib/present/cell-texts";
import { formatCompact } from "@/lib/present/format";
import type { Chart, ResultColumn } from "@/lib/results/result";
import { INK, MUTED, NEUTRAL, OPPOSITE, PRIMARY, SERIES } from "../look";
import { word } from "../report";
import { distinctCells } from "../table";
import { type Draw, fontOf, valueAxis } from "./canvas";
import { axisOf, cellOf, columnOf, type Drawing, plotted, type Values, valuesOf } from "./data";
import { forecast, pareto, plain } from "./plain";
import { UNSEEN } from "./retouch";
import { funnel, waterfall } from "./steps";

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
      {
        name: name(1),
        values: lower,
        color: UNSEEN,
        errorBars: { type: "custom", minus: between(least, lower), line },
      },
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
    valueAxis: valueAxis(drawing, canvas, columnOf(drawing, chart.y[2]), greatest),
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
  // Office's own line through two unseen points, since the dots may be only a sample of what was fitted.
  const points =
    fit && extent(xs.filter((value) => value !== null)).map((at) => ({ x: at, y: fit.intercept + fit.slope * at }));
  const trendlines = [{ type: "linear" as const, line: { color: OPPOSITE, width: 2, dash: "shortDash" as const } }];
  const fitted = points ? [{ name: word("fitted", locale), points, color: UNSEEN, trendlines }] : [];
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
