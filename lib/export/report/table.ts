import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { cellTexts, heading, isAmount } from "@/lib/present/cell-texts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import type { Result, ResultColumn } from "@/lib/results/result";
import type { Grid } from "./grid";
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

/** The rows to show, each group followed by its subtotal where its rows lie together. */
function withSubtotals({ columns, subtotals = [] }: Result, rows: Cell[][]): Cell[][] {
  const key = columns.findIndex(({ group }) => group !== undefined);
  const ends = rows.filter((row, at) => row[key] !== rows[at + 1]?.[key]);
  if (ends.length > unique(rows.map((row) => row[key])).length) return rows;
  return rows.flatMap((row) => [
    row,
    ...subtotals.filter((subtotal) => ends.includes(row) && subtotal[key] === row[key]),
  ]);
}

export function tableOf(result: Result, locale: Locale): Table {
  const tiled = tiles(result, locale);
  if (tiled) return tiled;
  const { columns, totals, subtotals = [], chart } = result;
  // A forecast's own periods come after its history.
  const first = (chart?.kind === "forecast" ? result.rows.toReversed() : result.rows).slice(0, MOST_ROWS);
  const all = [...withSubtotals(result, first), ...(totals ? [totals] : [])];
  const numeric = columns.map(isAmount);
  const pivoted = first.flatMap((row) => row.filter((_, at) => columns[at]?.pivot));
  const shaders = columns.map((column, at) => shader(column.pivot ? pivoted : first.map((row) => row[at] ?? null)));
  const rows = cellTexts(columns, all, locale).map((cells, line) => {
    const row = all[line] ?? [];
    if (row !== totals && !subtotals.includes(row)) {
      const shades = chart?.shade
        ? row.map((cell, at) => (numeric[at] && !columns[at]?.rowTotal ? (shaders[at]?.(cell) ?? null) : null))
        : undefined;
      return { cells, shades };
    }
    const blank = (at: number): boolean => row[at] === null && !numeric[at];
    const labelAt = columns.findIndex((_, at) => blank(at) && (row === totals || at > 0));
    const label = word(row === totals ? "total" : "subtotal", locale);
    return { cells: cells.map((text, at) => (at === labelAt ? label : blank(at) ? "" : text)), strong: true };
  });
  const keys = Math.max(1, columns.filter(({ group }) => group !== undefined).length);
  return { table: { head: columns.map(heading), numeric, keys, rows }, shown: first.length };
}
