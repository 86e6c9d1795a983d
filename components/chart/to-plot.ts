import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { formatCell, formatCompact } from "@/lib/present/format";
import { placeAmong } from "@/lib/present/sort-rows";
import type { Chart, Result, ResultColumn } from "@/lib/results/result";
import { heading, isQuantity } from "../result/cells";
import { KINDS } from "./kinds";
import { INK, MOST_SERIES, OPPOSITE, seriesColor } from "./palette";
import type { Kind, Overlay, Panel, Plot, Point, Series, Words } from "./plot";
import { extent, roundTicks } from "./scale";
import { groupByScale } from "./series";
import { hasScale, positionOf, toSlots } from "./slots";

const MOST_FACETS = 12;

/** With `bin`, its cells are read as the lower edges of bins that wide. */
type Field = { column: ResultColumn; index: number; bin?: number };

function cellOf(row: Cell[], field?: Field): Cell {
  const cell = row[field?.index ?? -1] ?? null;
  return field?.bin && cell !== null ? Math.floor(Number(cell) / field.bin + 1e-9) * field.bin : cell;
}

function numberOf(row: Cell[], field?: Field): number | undefined {
  const cell = cellOf(row, field);
  return cell === null || Number.isNaN(Number(cell)) ? undefined : Number(cell);
}

/** In order of first appearance, or of the column's scale; blanks last. */
function valuesOf(rows: Cell[][], field?: Field): Cell[] {
  const values = unique(rows.map((row) => cellOf(row, field)));
  const rank = (cell: Cell): number =>
    field && hasScale(field.column)
      ? positionOf(cell, field.column)
      : placeAmong(field?.column.labels, cell) + Number(cell === null);
  return values.sort((a, b) => rank(a) - rank(b) || 0);
}

/** Dots coloured by a number get a shade for each of a few ranges. */
function shaded({ kind }: Chart, rows: Cell[][], color?: Field): Field | undefined {
  if (!color || kind !== "scatter" || !isQuantity(color.column) || valuesOf(rows, color).length <= MOST_SERIES)
    return color;
  const [low, high] = extent(rows.flatMap((row) => numberOf(row, color) ?? []));
  const [first = 0, second = 1] = roundTicks(low, high, 4, color.column.type === "integer");
  const bin = Number((second - first).toPrecision(12));
  return { ...color, bin, column: { ...color.column, binWidth: bin } };
}

/** Bars that were ranked keep their order, even over time. */
function isOrdered({ order }: Kind, { color, facet }: Chart, rows: Cell[][], x: Field): boolean {
  if (!hasScale(x.column) || order === "rows") return false;
  if (order !== "ranked" || color || facet) return true;
  const positions = rows.map((row) => positionOf(cellOf(row, x), x.column));
  return positions.every((position, at) => position >= (positions[at - 1] ?? position));
}

/** Rows share a slot where they share an x, unless they would hide each other, as two people of one name would. */
function shareSlots(rows: Cell[][], x: Field, splits: (Field | undefined)[]): { cells: Cell[]; ofRow: number[] } {
  const seen = new Map<string, number>();
  const slots = new Map<string, number>();
  const cells: Cell[] = [];
  const ofRow = rows.map((row) => {
    const identity = JSON.stringify([x, ...splits].map((field) => cellOf(row, field)));
    const repeat = seen.get(identity) ?? 0;
    seen.set(identity, repeat + 1);
    const key = JSON.stringify([cellOf(row, x), repeat]);
    const slot = slots.get(key) ?? cells.push(cellOf(row, x)) - 1;
    slots.set(key, slot);
    return slot;
  });
  return { cells, ofRow };
}

/** Only a kind that is loaded apart need be given. */
export function toPlot(result: Result, words: Words, loaded?: Kind): Plot | undefined {
  const kind = loaded ?? (result.chart && KINDS[result.chart.kind]);
  if (!kind || !result.chart) return undefined;
  const given = { ...(result.chartData ?? result), chart: result.chart };
  const { chart, columns, rows: allRows } = kind.read?.(given, words) ?? given;
  const { t, locale } = words;
  const field = (name?: string): Field | undefined =>
    columns.map((column, index) => ({ column, index })).find(({ column }) => column.name === name);
  const x = field(chart.x);
  const measures = chart.y.map(field).filter((found) => found !== undefined);
  if (!x || measures.length === 0) return undefined;
  const [facet, low, high] = [chart.facet, chart.band?.[0], chart.band?.[1]].map(field);
  const color = shaded(chart, allRows, field(chart.color));

  const captions: string[] = [];
  const ordered = isOrdered(kind, chart, allRows, x);
  const drawable = (row: Cell[]): boolean => Number.isFinite(positionOf(cellOf(row, x), x.column));
  let rows = ordered && kind.order === "continuous" ? allRows.filter(drawable) : allRows;
  // The first series may lack a label, which would then turn up last.
  const placeOf = (row: Cell[]): number => placeAmong(x.column.labels, cellOf(row, x));
  if (x.column.labels && (color || facet)) rows = rows.toSorted((a, b) => placeOf(a) - placeOf(b));
  if (rows.length === 0) return undefined;
  if (rows.length < allRows.length) captions.push(t.blanksLeftOut(heading(x.column)));
  const facets = valuesOf(rows, facet);
  if (facet && facets.length > MOST_FACETS) captions.push(t.firstOf(MOST_FACETS, facets.length, heading(facet.column)));

  const { cells, ofRow } = shareSlots(rows, x, [color, facet]);
  const { slots, places } = toSlots(cells, x.column, ordered, locale);
  const colors = valuesOf(rows, color);

  function seriesOf(measure: Field, facetCell: Cell): Series[] {
    const points = new Map(colors.map((cell) => [cell, slots.map((): Point | undefined => undefined)]));
    rows.forEach((row, at) => {
      const [value, from, to] = [measure, low, high].map((each) => numberOf(row, each));
      if (value === undefined || cellOf(row, facet) !== facetCell) return;
      const range: Point["range"] = from === undefined || to === undefined ? undefined : [from, to];
      points
        .get(cellOf(row, color))
        ?.splice(places[ofRow[at] ?? 0] ?? 0, 1, { value, row, column: measure.index, range });
    });
    return [...points].map(([cell, each]) => ({
      label: color ? formatCompact(cell, color.column, locale) : heading(measure.column),
      color: seriesColor(0),
      style: measure.column,
      points: each,
    }));
  }

  const layers = chart.layers ?? [];
  function overlaysOf(facetCell: Cell): Overlay[] {
    return layers.flatMap((layer) => {
      const measure = layer.mark !== "rule" && !color && field(layer.y);
      if (!measure) return [];
      const paint = layer.mark === "target" ? INK : OPPOSITE;
      return seriesOf(measure, facetCell).map((series) => ({ ...series, ...layer, color: paint }));
    });
  }
  const rules = layers.flatMap((layer) =>
    layer.mark === "rule" ? { ...layer, label: layer.label ?? (layer.of ? t[layer.of] : "") } : [],
  );

  const sized = measures.map((measure) => ({
    ...measure,
    size: extent(rows.map((row) => Math.abs(numberOf(row, measure) ?? 0)))[1],
  }));
  const together = chart.stacked;
  const byScale = together ? [sized] : groupByScale(sized);
  const groups = color ? sized.map((measure) => [measure]) : byScale;
  const multiples = groups.map((group, at) =>
    facets.slice(0, MOST_FACETS).map((facetCell): Panel => {
      const { column } = group[0] ?? x;
      return {
        facet: facet && formatCell(facetCell, facet.column, locale),
        // The legend names the measures that share an axis.
        measure: group.length > 1 ? { ...column, label: "" } : column,
        series: group.flatMap((measure) => seriesOf(measure, facetCell)),
        // Layers belong to the first measure.
        overlays: at === 0 ? overlaysOf(facetCell) : [],
        rules: at === 0 ? rules : [],
        ticks: [],
      };
    }),
  );
  const { limit, nth, having } = result.plan ?? {};
  const cutInSql =
    (result.call?.tool === "run_sql" || result.plan?.steps?.at(-1)?.sql) &&
    /\b(limit|having|qualify)\b/i.test(result.sql);
  const partial = Boolean(cutInSql || nth || having?.length || (limit && result.rowCount >= limit));
  const plot = {
    kind,
    chart: result.chart,
    columns,
    partial,
    x: x.column,
    color: color?.column,
    ordered,
    slots,
    captions,
  };
  return kind.finish({ ...plot, panels: multiples.flat(), legend: [] }, words);
}
