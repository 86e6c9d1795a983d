import type { Plan } from "@/lib/plan/plan";
import type { Chart, ComputedColumn } from "@/lib/results/result";
import { MOST_SERIES } from "./chart-fit";
import { isNumeric, isTemporal } from "./column-kind";
import {
  cellsIn,
  comparesPeriods,
  isKeyOf,
  isTime,
  keysAreUnique,
  leadingMeasure,
  rolesOf,
  type Shape,
} from "./result-roles";

/** `color` and `facet` name columns of the result. */
export type ChartWish = NonNullable<Plan["chart"]>;
type Channels = { x: ComputedColumn; y: ComputedColumn[]; color?: ComputedColumn; facet?: ComputedColumn };

const MOST_SLICES = 12;
const FEW_SLICES = 6;
const MOST_MEASURES = 6;

function distinct(shape: Shape, column: ComputedColumn | undefined): number {
  return column ? new Set(cellsIn(shape, column)).size : 0;
}

/** The lead first, then the other measures. A change or a running total is drawn by itself. */
function series(lead: ComputedColumn, measures: ComputedColumn[]): ComputedColumn[] {
  const shown = measures.find(({ measure, derived }) => derived && derived !== "share" && measure === lead.measure);
  if (shown) return shown.derived === "moving_avg" ? [lead, shown] : [shown];
  return [lead, ...measures.filter((column) => column !== lead && isNumeric(column) && !column.derived)];
}

function usualKind(shape: Shape, { x, y, color, facet }: Channels): Chart["kind"] {
  if (x.binWidth && y[0]?.fn === "count") return "histogram";
  if (color && !facet && distinct(shape, color) > (isTime(x) ? MOST_SERIES : 8) && !shape.sorted?.cut) return "heatmap";
  const continuous =
    isTime(x) || (isNumeric(x) && x.group !== undefined && !x.grain && !x.binWidth && distinct(shape, x) > 30);
  if (continuous && distinct(shape, x) > 2 && !shape.sorted)
    return comparesPeriods(y[0]?.derived) && !color ? "bar" : "line";
  const shares = shape.columns.some(({ derived }) => derived === "share") && !shape.sorted?.cut;
  return shares && shape.rowCount <= FEW_SLICES && canBe("pie", shape, { x, y, color, facet }) ? "pie" : "bar";
}

function canBe(kind: Chart["kind"], shape: Shape, { x, y: [y], color }: Channels): boolean {
  if (kind === "heatmap") return color !== undefined;
  if (kind === "scatter" || kind === "histogram") return isNumeric(x) || isTemporal(x);
  if (kind !== "pie") return true;
  return !color && !!y && distinct(shape, x) <= MOST_SLICES && cellsIn(shape, y).every((cell) => Number(cell) >= 0);
}

function toChart(kind: Chart["kind"], shape: Shape, { x, y, color, facet }: Channels, wish: ChartWish): Chart {
  const oneSeries = color || ["pie", "heatmap", "scatter"].includes(kind);
  const chart: Chart = {
    kind,
    x: x.name,
    y: y.slice(0, oneSeries ? 1 : MOST_MEASURES).map(({ name }) => name),
    color: color?.name,
    facet: facet?.name,
  };
  if (kind === "area" || kind === "histogram") return { ...chart, stacked: wish.stacked ?? color !== undefined };
  if (kind !== "bar") return chart;
  const longest = Math.max(...cellsIn(shape, x).map((cell) => String(cell).length));
  const crowded = x.type === "text" && distinct(shape, x) * longest > 70;
  const adds = y[0]?.fn === "sum" || y[0]?.fn === "count";
  const sparse = shape.rows.length < (distinct(shape, x) * distinct(shape, color)) / 2;
  return {
    ...chart,
    horizontal: wish.horizontal ?? crowded,
    stacked: wish.stacked ?? (adds && (sparse || distinct(shape, color) > 4)),
  };
}

function scatterOf(
  shape: Shape,
  columns: ComputedColumn[],
  color?: ComputedColumn,
  facet?: ComputedColumn,
): Chart | null {
  const free = columns.filter((column) => column !== color && column !== facet);
  const [x, y] = free.filter((column) => isNumeric(column) || isTemporal(column));
  if (!x || !y) return null;
  const shade =
    color ??
    (free.length === 3
      ? free.find((column) => column !== x && column !== y && distinct(shape, column) <= MOST_SERIES)
      : undefined);
  const [across, up] = isNumeric(y) ? [x, y] : [y, x];
  return isNumeric(up)
    ? { kind: "scatter", x: across.name, y: [up.name], color: shade?.name, facet: facet?.name }
    : null;
}

/** Puts time or bins across, else the key with the most values; other keys become colours, then small multiples. */
function channelsOf(
  shape: Shape,
  keys: ComputedColumn[],
  y: ComputedColumn[],
  wished: Partial<Channels>,
): Channels | undefined {
  const free = keys.filter((key) => key !== wished.color && key !== wished.facet);
  const weight = (key: ComputedColumn): number =>
    distinct(shape, key) + (isTime(key) || key.binWidth || key.grain ? 1e6 : 0);
  const [x = wished.color ?? wished.facet, ...rest] = free.toSorted((a, b) => weight(b) - weight(a));
  const color = wished.color && wished.color !== x ? wished.color : rest.shift();
  const facet = wished.facet && wished.facet !== x ? wished.facet : rest.shift();
  return x && rest.length === 0 ? { x, y, color, facet } : undefined;
}

/** A name and its key are one axis: the name, unless two of the things shown share it. */
function withoutTwins(shape: Shape, keys: ComputedColumn[]): ComputedColumn[] {
  const spare = keys.flatMap((name) => {
    const key = keys.find((other) => isKeyOf(other, name));
    const names = cellsIn(shape, name);
    const pairs = key && new Set(cellsIn(shape, key).map((cell, at) => JSON.stringify([cell, names[at]]))).size;
    if (!key || pairs !== distinct(shape, key)) return [];
    return pairs === distinct(shape, name) ? key : name;
  });
  return keys.filter((key) => !spare.includes(key));
}

/** The chart that suits a result, or none. A wish is followed wherever it can be drawn. */
export function chooseChart(shape: Shape, wish: ChartWish = {}): Chart | null {
  const { columns, rowCount, listing, sorted } = shape;
  const [color, facet] = [wish.color, wish.facet].map((name) => columns.find((column) => column.name === name));
  const roles = rolesOf(shape);
  const measures = roles.measures.filter((column) => column !== color && column !== facet);
  let { keys } = roles;
  if (rowCount === 0 || (rowCount === 1 && (!wish.kind || keys.length === 0))) return null;
  const grouped = !listing && keysAreUnique(shape, keys);
  const planned = columns.some(({ group }) => group !== undefined);
  if (wish.kind === "scatter" || (!wish.kind && (listing ? color : keys.length === 0 && columns.length === 2))) {
    const twoMeasures = planned && measures.filter(isNumeric).length > 1;
    const scatter = twoMeasures
      ? scatterOf(shape, measures, color ?? keys[0], facet)
      : scatterOf(shape, columns, color, facet);
    if (scatter) return scatter;
  }
  if (!grouped) {
    // Rows of a table are only drawn as a ranking, or on request.
    if (!wish.kind && !(listing && sorted?.cut && isNumeric(sorted.by))) return null;
    const free = keys.filter((key) => key !== color && key !== facet && key !== sorted?.within);
    const overTime = wish.kind === "line" || wish.kind === "area";
    const x =
      free.find((key) => !wish.kind && key === shape.naming) ??
      free.find(overTime ? isTime : ({ type }) => type === "text") ??
      free[0] ??
      (wish.kind && measures.length > 1 ? measures.shift() : undefined);
    keys = x ? [x] : [];
  } else if (!color && !facet) keys = withoutTwins(shape, keys);
  const lead = leadingMeasure(shape, measures);
  // The other columns of a ranking are only there to be read.
  const drawn = lead && listing && sorted ? [lead] : measures;
  const channels = lead && channelsOf(shape, keys, series(lead, drawn), { color, facet });
  if (!channels) return null;
  const kind = wish.kind && canBe(wish.kind, shape, channels) ? wish.kind : usualKind(shape, channels);
  return toChart(kind, shape, channels, wish);
}
