import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { inUnit, rangesOf } from "@/lib/present/amounts";
import { cellTexts, heading, isAmount } from "@/lib/present/cell-texts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { firstSort, sortRows } from "@/lib/present/sort-rows";
import { inGroups, subtotalAfter } from "@/lib/present/subtotals";
import type { Result, ResultColumn } from "@/lib/results/result";
import { type Grid, isShort } from "./grid";
import { word } from "./report";

const MOST_ROWS = 50;
const MOST_TILES_ACROSS = 40;

type Table = { table: Grid; shown: number };

function shader(cells: Cell[]): (cell?: Cell) => number | null {
  const values = cells.filter((cell) => typeof cell === "number");
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (cell) => (typeof cell === "number" && high > low ? (cell - low) / (high - low) : null);
}

/** In order of first appearance, or of the column's scale; blanks last. */
export function distinctCells(cells: Cell[], column: ResultColumn): Cell[] {
  const scaled = isNumeric(column) || isTemporal(column);
  return unique(cells).sort((a, b) =>
    a === null || b === null ? Number(a === null) - Number(b === null) : Number(scaled) * (a < b ? -1 : 1),
  );
}

/** A heat map or a cohort grid, which is a table already. */
function tiles(result: Result, locale: Locale): Table | undefined {
  const { chart } = result;
  if (chart?.kind !== "heatmap" && chart?.kind !== "cohort") return undefined;
  const { columns, rows } = result.chartData ?? result;
  const [across, down, value, size] = [chart.x, chart.color, chart.y[0], chart.size].map((name) =>
    columns.find((column) => column.name === name),
  );
  if (!across || !down || !value || chart.facet || rows.length < result.rowCount) return undefined;
  const cell = (row: Cell[] | undefined, column: ResultColumn): Cell => row?.[columns.indexOf(column)] ?? null;
  const valuesOf = (column: ResultColumn): Cell[] =>
    distinctCells(
      rows.map((row) => cell(row, column)),
      column,
    );
  const [xs, ys] = [valuesOf(across), valuesOf(down)];
  if (xs.length > MOST_TILES_ACROSS || ys.length > MOST_ROWS) return undefined;
  const shade = shader(rows.map((row) => cell(row, value)));
  const keys = size ? [down, size] : [down];
  const texts = cellTexts(columns, rows, locale);
  const text = (row: Cell[] | undefined, column: ResultColumn): string =>
    (row && texts[rows.indexOf(row)]?.[columns.indexOf(column)]) ?? "";
  const lines = ys.map((y) => {
    const own = rows.filter((row) => cell(row, down) === y);
    const found = xs.map((x) => own.find((row) => cell(row, across) === x));
    return {
      cells: [...keys.map((key) => text(own[0], key)), ...found.map((row) => text(row, value))],
      shades: [...keys.map(() => null), ...found.map((row) => shade(cell(row, value)))],
    };
  });
  const head = [...keys.map(heading), ...xs.map((x) => formatCell(x, across, locale))];
  return {
    table: { head, numeric: head.map((_, at) => at > 0), keys: keys.length, rows: lines },
    shown: result.rowCount,
  };
}

export function tableOf(result: Result, locale: Locale): Table {
  const tiled = tiles(result, locale);
  if (tiled) return tiled;
  const { columns, scale } = inUnit(result, (name, unit) =>
    locale === "zh" ? `${name}（${unit}）` : `${name} (${unit})`,
  );
  const { totals, subtotals = [], chart } = result;
  const sort = firstSort(result);
  const sorted = sort ? sortRows(result.rows, columns, sort, locale) : inGroups(result);
  const first = sorted.slice(0, MOST_ROWS);
  const all = [...first.flatMap((row) => [row, subtotalAfter(row, sorted, result)]), totals].filter(
    (row) => row !== undefined,
  );
  const numeric = columns.map(isAmount);
  const shaders = chart?.shade
    ? rangesOf(result).map((range, at) => shader(columns[at]?.rowTotal ? [] : (range ?? [])))
    : undefined;
  const rows = cellTexts(columns, all.map(scale), locale).map((cells, line) => {
    const row = all[line] ?? [];
    if (row !== totals && !subtotals.includes(row))
      return { cells, shades: shaders?.map((shade, at) => shade(row[at])) };
    const blank = (at: number): boolean => row[at] === null && !numeric[at];
    const labelAt = columns.findIndex((_, at) => blank(at) && (row === totals || at > 0));
    const label = word(row === totals ? "total" : "subtotal", locale);
    return { cells: cells.map((text, at) => (at === labelAt ? label : blank(at) ? "" : text)), strong: true };
  });
  const keys = Math.max(1, columns.filter(({ group }) => group !== undefined).length);
  return { table: { head: columns.map(heading), numeric, keys, rows }, shown: first.length };
}

/** Whether a result's table is worth its room beside the chart: it is short, and holds a figure that is not drawn. */
export function addsToChart({ chart, chartData, columns, totals, leads }: Result, table: Grid): boolean {
  const layered = chart?.layers?.flatMap((layer) => ("y" in layer ? layer.y : [])) ?? [];
  const drawn = [chart?.x, chart?.color, chart?.facet, ...(chart?.y ?? []), ...(chart?.band ?? []), ...layered];
  const more =
    Boolean(chartData ?? totals) || chart?.kind === "box" || columns.some(({ name }) => !drawn.includes(name));
  return more && !leads && isShort(table);
}
