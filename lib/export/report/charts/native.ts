import { ChartRun, type ChartRunOptions } from "docx/charts";
import { chunks, extent, range, sumOf } from "@/lib/base/lists";
import { heading } from "@/lib/present/cell-texts";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import type { Chart, Result } from "@/lib/results/result";
import { FONT, INK } from "../look";
import { distinctCells } from "../table";
import type { Canvas } from "./canvas";
import { cellOf, columnOf, type Drawing, largest, valuesOf } from "./data";
import { KINDS } from "./kinds";

const MOST_PANELS = 6;
/** Measures that differ by more than this would leave the smaller one flat. */
const MOST_SCALE_RATIO = 6;
const SHARE_AN_AXIS: Chart["kind"][] = ["bar", "line", "area"];

/** `across` is how many panels stand in a row. */
export type NativeChart = { panels: ChartRunOptions[]; across: number; captions: string[] };

/** Measures share a panel only where they have one unit and a like size. */
function measureGroups(drawing: Drawing): string[][] {
  const { y, kind, stacked, percent, color } = drawing.chart;
  if (color) return y.map((name) => [name]);
  if (stacked || percent || !SHARE_AN_AXIS.includes(kind) || y.some((name) => columnOf(drawing, name).pivot))
    return [y];
  const size = (name: string): number => largest(valuesOf(drawing, drawing.rows, name));
  const unit = (name: string): string =>
    JSON.stringify([columnOf(drawing, name).format, columnOf(drawing, name).fn?.startsWith("count") ?? false]);
  const alike = (a: string, b: string): boolean =>
    unit(a) === unit(b) && Math.max(size(a), size(b)) <= Math.min(size(a), size(b)) * MOST_SCALE_RATIO;
  const groups: string[][] = [];
  for (const name of y)
    if (!groups.find((group) => group.every((other) => alike(other, name)))?.push(name)) groups.push([name]);
  return groups;
}

/** Small multiples are compared with each other, so they share the ends of their axis. */
function onOneScale(panels: ChartRunOptions[]): ChartRunOptions[] {
  const flat = panels.filter(
    (panel) => panel.type === "column" || panel.type === "bar" || panel.type === "line" || panel.type === "area",
  );
  if (flat.length < panels.length || flat.some(({ stacking }) => stacking === "percent")) return panels;
  const reached = flat.flatMap(({ series, stacking, categories }) =>
    stacking === "stacked"
      ? range(categories.length).flatMap((at) =>
          [Math.min, Math.max].map((side) => sumOf(series, ({ values }) => side(0, values[at] ?? 0))),
        )
      : series.flatMap(({ values }) => values.map(Number)),
  );
  const [low, high] = extent([0, ...reached]);
  const step = 10 ** Math.floor(Math.log10(high - low || 1)) / 2;
  const ends = {
    minimum: Math.floor((low * 1.1) / step) * step,
    maximum: Math.ceil((high * 1.1) / step) * step || step,
  };
  return flat.map((panel) => ({ ...panel, valueAxis: { ...panel.valueAxis, ...ends } }));
}

/** The library refuses what Office can't draw, such as a slice below zero. Its reason quotes cells, so it is not logged. */
function canBeDrawn<Panel extends ChartRunOptions>(panel: Panel | undefined): panel is Panel {
  try {
    return panel !== undefined && Boolean(new ChartRun(panel));
  } catch {
    return false;
  }
}

/** A result's chart as Office draws and edits it, in Word and PowerPoint alike. Undefined where a table serves better. */
export function nativeChart(result: Result, locale: Locale, canvas: Canvas): NativeChart | undefined {
  const { chart } = result;
  const { columns, rows } = result.chartData ?? result;
  const draw = chart && KINDS[chart.kind];
  // A list of findings is charted by a score, which means nothing to its reader.
  if (!draw || result.leads || rows.length < (chart.x ? 2 : 1)) return undefined;
  const whole: Drawing = { chart, columns, rows, locale, captions: new Set() };
  const by = columnOf(whole, chart.facet);
  const facets = distinctCells(
    rows.map((row) => cellOf(whole, row, chart.facet)),
    by,
  );
  const groups = measureGroups(whole);
  const count = groups.length * facets.length;
  if (count > MOST_PANELS) return undefined;
  const across = count === 1 ? 1 : count === 2 || count === 4 || canvas.room < 60 ? 2 : 3;
  const small = { size: canvas.size - (count > 1 ? 1 : 0), room: canvas.room / across };
  const panels = groups.flatMap((y, group) =>
    facets.map((facet) => {
      const own = rows.filter((row) => cellOf(whole, row, chart.facet) === facet);
      const drawn = draw(
        { ...whole, rows: own, chart: { ...chart, y, layers: group === 0 ? chart.layers : undefined } },
        small,
      );
      const named =
        chart.x && y.length === 1 && !["scatter", "waterfall"].includes(chart.kind) && (count > 1 || !chart.layers);
      const text = [chart.facet && formatCell(facet, by, locale), named && heading(columnOf(whole, y[0]))]
        .filter(Boolean)
        .join(" · ");
      const title = text ? { text, font: { size: small.size, bold: true, color: INK } } : undefined;
      return drawn && { ...drawn, title, font: { name: FONT }, chartArea: { border: "none" as const } };
    }),
  );
  if (!panels.every(canBeDrawn)) return undefined;
  return {
    panels: chart.facet ? chunks(panels, facets.length).flatMap(onOneScale) : panels,
    across,
    captions: [...whole.captions],
  };
}
