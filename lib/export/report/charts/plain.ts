import type { ChartRunOptions, ChartSeries } from "docx/charts";
import { sumOf } from "@/lib/base/lists";
import { heading } from "@/lib/present/cell-texts";
import { formatCompact } from "@/lib/present/format";
import type { Layer } from "@/lib/results/result";
import { emsOf } from "../grid";
import { INK, MUTED, NEUTRAL, OPPOSITE, PRIMARY } from "../look";
import { word } from "../report";
import { type Draw, fontOf, PERCENT, valueAxis } from "./canvas";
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

/** The width of a figure over a bar, in ems. */
const LABEL_WIDTH = 3.6;

function layerSeries(drawing: Drawing, layer: Layer, rows: Parameters<typeof valuesOf>[1], bars: boolean): ChartSeries {
  const { locale, chart } = drawing;
  const over = {
    type: "line",
    dataLabels: false,
    markers: false,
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
  if (bars) return { ...own, type: undefined, dataLabels: undefined, markers: undefined, color: NEUTRAL };
  return { ...own, color: INK, line: { width: 1.5, dash: "dash" } };
}

/** Bars, lines and areas, with what lies over them. */
export const plain: Draw = (drawing, canvas) => {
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
    stacking === "none" &&
    (across ? marks <= 24 : marks * LABEL_WIDTH <= canvas.room) &&
    !(flows && own.length > 1) &&
    // A line would run through the figures.
    layers.every(({ mark }, at) => mark === "rule" || !over[at]?.type);
  const right = layers.find((layer) => layer.mark === "line" && layer.right);
  const bare = labelled && !flows && over.every(({ type }) => !type);
  return {
    type: flows ? (chart.kind as "line") : across ? "bar" : "column",
    categories,
    series,
    stacking,
    ...(flows
      ? chart.kind === "line" && { markers: categories.length <= 24 }
      : {
          gapWidth: chart.kind === "histogram" ? 6 : marks > 3 ? 55 : 160,
          ...(stacking === "none" && { overlap: -5 }),
        }),
    legend: series.length > 1 && { position: "bottom", font: fontOf(canvas) },
    dataLabels: labelled
      ? {
          value: true,
          font: fontOf(canvas, INK),
          position: chart.kind === "area" ? undefined : flows ? "above" : "outsideEnd",
          numberFormat: numberFormat(measure, largest(values), locale),
        }
      : undefined,
    categoryAxis: {
      font: fontOf(canvas),
      reverseOrder: across,
      labelRotation: ordered && categories.length * LABEL_WIDTH <= canvas.room ? 0 : undefined,
    },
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

export const pareto: Draw = (drawing, canvas) => {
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

export const forecast: Draw = (drawing, canvas) => {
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
    color: MUTED,
    line: { width: 1.25, dash: "shortDash" },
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
