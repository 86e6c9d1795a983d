import { sumOf } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { addPeriods, cellOfTime, isTimeGrain, timeOf } from "@/lib/plan/periods";
import { heading } from "@/lib/present/cell-texts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCompact } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { msg, render } from "@/lib/present/messages";
import type { Chart, ResultColumn } from "@/lib/results/result";
import { NEUTRAL, SERIES } from "../look";
import { word } from "../report";
import { distinctCells } from "../table";

const MOST_CATEGORIES = 20;
const MOST_FILLED = 2000;
const DAY_SECONDS = 86_400;

export type Values = (number | null)[];
export type Series = { name: string; values: Values; color?: string };

/** One panel's rows, and what is needed to word it. Whatever it leaves out is added to `captions`. */
export type Drawing = { chart: Chart; columns: ResultColumn[]; rows: Cell[][]; locale: Locale; captions: Set<string> };

export function columnOf({ columns }: Drawing, name?: string): ResultColumn {
  return columns.find((column) => column.name === name) ?? { name: "", type: "text" };
}

export function cellOf({ columns }: Drawing, row: Cell[] | undefined, name?: string): Cell {
  return row?.[columns.findIndex((column) => column.name === name)] ?? null;
}

/** Office counts a duration in days. */
export function plotted(value: number, { format }: ResultColumn): number {
  return format?.style === "duration" ? value / DAY_SECONDS : value;
}

export function valuesOf(drawing: Drawing, rows: (Cell[] | undefined)[], name?: string): Values {
  const column = columnOf(drawing, name);
  return rows.map((row) => {
    const cell = cellOf(drawing, row, name);
    return cell === null || !Number.isFinite(Number(cell)) ? null : plotted(Number(cell), column);
  });
}

export function largest(values: Values): number {
  return values.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), 0);
}

/** Office's code for numbers up to `size`, in the short form that the page gives an axis. */
export function numberFormat({ format, type }: ResultColumn, size: number, locale: Locale, axis = false): string {
  if (format?.style === "duration") return "[h]:mm:ss";
  if (format?.style === "percent") return axis && size >= 0.1 ? "0%" : "0.0%";
  if (format?.style === "hundredths") return axis && size >= 10 ? '0"%"' : '0.0"%"';
  const symbol = format?.style === "currency" ? format.symbol.replaceAll('"', "") : "";
  const scaled = (unit: number): string =>
    axis && size >= 20 * unit ? "#,##0" : size < 10 * unit && !axis ? "0.00" : "#,##0.0";
  const forms: [from: number, code: string][] =
    locale === "zh"
      ? [
          [1e8, '0\\.00,,"亿"'],
          [1e5, '0\\.0,"万"'],
        ]
      : [
          [1e9, `${scaled(1e9)},,,"B"`],
          [1e6, `${scaled(1e6)},,"M"`],
          [2e4, `${scaled(1e3)},"K"`],
        ];
  const plain = type === "integer" || size >= 1000 ? "#,##0" : size < 0.1 ? "0.0000" : scaled(1);
  const code = forms.find(([from]) => size >= from)?.[1] ?? plain;
  const signed = !symbol ? code : /\p{Script=Han}/u.test(symbol) ? `${code}"${symbol}"` : `"${symbol}"${code}`;
  return `${signed};-${signed};0`;
}

/** A period or a bin that has no row keeps its place on the axis. */
function filled(cells: Cell[], { grain, binWidth, type }: ResultColumn): Cell[] {
  const next = (cell: Cell): Cell => {
    if (typeof cell === "number" && binWidth) return Number((cell + binWidth).toPrecision(14));
    return type === "date" && cell && isTimeGrain(grain)
      ? cellOfTime(addPeriods(timeOf(String(cell)), grain, 1))
      : null;
  };
  const all: Cell[] = [];
  for (const [at, cell] of cells.entries()) {
    const until = cells[at + 1] ?? null;
    const end = typeof until === "number" ? until - (binWidth ?? 0) / 2 : until;
    all.push(cell);
    for (let gap = next(cell); gap !== null && end !== null && gap < end; gap = next(gap))
      if (all.push(gap) > MOST_FILLED) return cells;
  }
  return all;
}

/** `rowsOf` gives a row for each category: of one value of the chart's `color`, where it has that. */
export type Axis = { categories: string[]; ordered: boolean; rowsOf(color?: Cell): (Cell[] | undefined)[] };

export function axisOf(drawing: Drawing, most = MOST_CATEGORIES): Axis {
  const { chart, rows, locale } = drawing;
  const column = columnOf(drawing, chart.x);
  const cells = rows.map((row) => cellOf(drawing, row, chart.x));
  const distinct = distinctCells(cells, column);
  // Bars that were ranked keep their order, even over time.
  const inOrder = chart.color !== undefined || cells.every((cell, at) => cell === distinct[at]);
  const flows =
    ["line", "area", "forecast"].includes(chart.kind) &&
    (chart.color !== undefined || distinct.length === cells.length);
  const ordered =
    (isNumeric(column) || isTemporal(column)) &&
    (inOrder || flows) &&
    !["waterfall", "pie", "funnel", "pareto"].includes(chart.kind);
  const all = ordered ? filled(distinct, column) : chart.color ? distinct : cells;
  const slots = ordered ? all : all.slice(0, most);
  if (slots.length < all.length)
    drawing.captions.add(render(msg("report-first-marks", { shown: most, all: all.length }), locale));
  function rowsOf(color: Cell = null): (Cell[] | undefined)[] {
    if (!ordered && !chart.color) return rows.slice(0, most);
    const own = rows.filter((row) => cellOf(drawing, row, chart.color) === color);
    const byCell = new Map(own.map((row) => [cellOf(drawing, row, chart.x), row]));
    return slots.map((cell) => byCell.get(cell));
  }
  return { categories: slots.map((cell) => formatCompact(cell, column, locale)), ordered, rowsOf };
}

/** A series for each measure or each value of `color`. Past the palette, a stack's smallest become one and others are left out. */
export function seriesOf(drawing: Drawing, axis: Axis): Series[] {
  const { chart, rows, locale } = drawing;
  const by = columnOf(drawing, chart.color);
  const all: Series[] = chart.color
    ? distinctCells(
        rows.map((row) => cellOf(drawing, row, chart.color)),
        by,
      ).map((cell) => ({
        name: formatCompact(cell, by, locale),
        values: valuesOf(drawing, axis.rowsOf(cell), chart.y[0]),
      }))
    : chart.y.map((name) => ({
        name: heading(columnOf(drawing, name)),
        values: valuesOf(drawing, axis.rowsOf(), name),
      }));
  const weight = ({ values }: Series): number => sumOf(values, (value) => Math.abs(value ?? 0));
  const rest = all.toSorted((a, b) => weight(b) - weight(a)).slice(SERIES.length);
  const kept = all.filter((series) => !rest.includes(series)).map((series, at) => ({ ...series, color: SERIES[at] }));
  if (rest.length === 0) return kept;
  if (!chart.stacked && !chart.percent) {
    drawing.captions.add(render(msg("report-largest-series", { shown: kept.length, all: all.length }), locale));
    return kept;
  }
  const values = axis.categories.map((_, at) => sumOf(rest, (series) => series.values[at] ?? 0));
  return [...kept, { name: word("other", locale), values, color: NEUTRAL }];
}
