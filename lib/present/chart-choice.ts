import type { Chart, ComputedColumn } from "@/lib/results/result";
import { MOST_SERIES } from "./chart-fit";
import { type Channels, type ChartWish, type Draft, distinct, KIND_RULES } from "./chart-kinds";
import { targetAmong, withLayers } from "./chart-layers";
import { addsUp, isNumeric, isTemporal, spacedName } from "./column-kind";
import { cellsIn, isKeyOf, isTime, keysAreUnique, leadingMeasure, rolesOf, type Shape } from "./result-roles";

export type { ChartWish };

const MOST_MEASURES = 6;

/** The lead first, then the other measures. A change or a running total is drawn by itself. */
function series(lead: ComputedColumn, measures: ComputedColumn[]): ComputedColumn[] {
  const shown = measures.find(({ measure, derived }) => derived && derived !== "share" && measure === lead.measure);
  if (shown) return shown.derived === "moving_avg" ? [lead, shown] : [shown];
  return [lead, ...measures.filter((column) => column !== lead && isNumeric(column) && !column.derived)];
}

/** The kind that was wished for, where it fits, or else the first that suits. */
function toChart(draft: Draft): Chart | null {
  const { x, y, color, facet, wish } = draft;
  const names = y.slice(0, color ? 1 : MOST_MEASURES).map(({ name }) => name);
  const asKind = (kind: Chart["kind"]): Chart | undefined => {
    const own = KIND_RULES[kind]?.fit(draft);
    return own ? { kind, x: x.name, y: names, color: color?.name, facet: facet?.name, ...own } : undefined;
  };
  const wished = wish.kind && asKind(wish.kind);
  if (wished) return wished;
  for (const kind of Object.keys(KIND_RULES) as Chart["kind"][]) {
    // A line or a target was asked for on the usual axes.
    const skipped = (wish.line || wish.target) && ["map", "pie", "funnel"].includes(kind);
    const chart = !skipped && KIND_RULES[kind]?.suits?.(draft) && asKind(kind);
    if (chart) return chart;
  }
  return null;
}

/** Dots on a map, where two columns are coordinates. */
function pointsOf(shape: Shape, wish: ChartWish): Chart | undefined {
  const within = (name: RegExp, most: number): ComputedColumn | undefined =>
    shape.columns.find(
      (column) =>
        isNumeric(column) &&
        name.test(spacedName(column.source ?? column.name)) &&
        cellsIn(shape, column).some((cell) => cell !== null && Math.abs(Number(cell)) <= most),
    );
  const [longitude, latitude] = [within(/\b(longitude|lon|lng|long)$|经度/, 180), within(/\b(latitude|lat)$|纬度/, 90)];
  if (!longitude || !latitude || (wish.kind ? wish.kind !== "map" : shape.columns.length > 4 || wish.color))
    return undefined;
  const others = shape.columns.filter((column) => column !== longitude && column !== latitude);
  const size = rolesOf(shape).measures.find((column) => others.includes(column) && isNumeric(column));
  const x = others.find(({ type }) => type === "text")?.name;
  return { kind: "map", x, y: size ? [size.name] : [], at: [longitude.name, latitude.name] };
}

/** One row of figures, each of which is a stage or a step. */
function stepsOf(shape: Shape, measures: ComputedColumn[], kind: ChartWish["kind"]): Chart | null {
  const steps = measures.filter((column) => isNumeric(column) && !column.derived);
  const isStage = (column: ComputedColumn): boolean =>
    (addsUp(column) || column.fn === "count_distinct") && Number(cellsIn(shape, column)[0]) >= 0;
  const fits = (kind === "funnel" && steps.every(isStage)) || (kind === "waterfall" && steps.every(addsUp));
  return kind && fits && steps.length > 1 ? { kind, y: steps.map(({ name }) => name) } : null;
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

/** In a statement's rows, a count of periods is a key, where the rows can't be told apart without it. */
function withElapsedKey(shape: Shape): ReturnType<typeof rolesOf> {
  const { keys, measures } = rolesOf(shape);
  const [elapsed, ...rest] = measures;
  const isKey = !shape.listing && elapsed?.type === "integer" && !elapsed.fn && rest.length > 0 && keys.some(isTime);
  return isKey && !keysAreUnique(shape, keys) ? { keys: [...keys, elapsed], measures: rest } : { keys, measures };
}

function drawingOf(shape: Shape, wish: ChartWish): Chart | null {
  const { columns, rowCount, listing, sorted } = shape;
  const [color, facet] = [wish.color, wish.facet].map((name) => columns.find((column) => column.name === name));
  const roles = withElapsedKey(shape);
  const measures = roles.measures.filter((column) => column !== color && column !== facet);
  let { keys } = roles;
  if (rowCount === 1 && keys.length === 0) return stepsOf(shape, measures, wish.kind);
  if (rowCount === 0 || (rowCount === 1 && !wish.kind)) return null;
  const points = pointsOf(shape, wish);
  if (points) return points;
  const grouped = !listing && keysAreUnique(shape, keys);
  const planned = columns.some(({ group }) => group !== undefined);
  if (wish.kind === "scatter" || (!wish.kind && (listing ? color : keys.length === 0 && columns.length === 2))) {
    const twoMeasures = planned && measures.filter(isNumeric).length > 1;
    const scatter = twoMeasures
      ? scatterOf(shape, measures, color ?? keys[0], facet)
      : scatterOf(shape, columns, color, facet);
    if (scatter) return withLayers(scatter, { shape, wish });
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
  const target = color || keys.length > 1 ? undefined : targetAmong(measures, wish);
  // Beside a goal stands only what aims at it: a share of the goal would need an axis of its own.
  const figures = measures.filter(
    (column) =>
      column !== target &&
      (!target || column.format?.style === target.format?.style || column.format?.style !== "percent"),
  );
  const first = leadingMeasure(shape, figures);
  // The other columns of a ranking are only there to be read.
  const drawn = first && listing && sorted ? [first] : figures;
  const channels = first && channelsOf(shape, keys, series(first, drawn), { color, facet });
  const lead = channels?.y[0];
  if (!channels || !lead) return null;
  const aimed = target && !lead.derived ? target : undefined;
  const draft = { ...channels, shape, lead, wish: { ...wish, target: wish.target ?? aimed?.name } };
  const chart = toChart(draft);
  return chart && withLayers(chart, draft, aimed);
}

/** The chart that suits a result, or none. A wish is followed wherever it can be drawn and would not mislead. */
export function chooseChart(shape: Shape, wish: ChartWish = {}): Chart | null {
  const { kind, shade, unit } = wish;
  const drawing = kind === "table" ? null : drawingOf(shape, wish);
  const chart = drawing ?? (kind === "table" || shade || unit ? { kind: "table" as const, y: [] } : null);
  return chart && { ...chart, ...(shade && { shade }), ...(unit && { unit }) };
}

/** The part of a wish that the chart does not meet. */
export function unmetWish(
  chart: Chart | null,
  { kind, percent, stacked, target, line }: ChartWish,
): string | undefined {
  const has = (of: string): boolean =>
    Boolean(chart?.layers?.some((layer) => (layer.mark === "rule" ? layer.of : layer.mark) === of));
  if (kind && chart?.kind !== kind) return kind;
  if (kind === "table") return undefined;
  if (percent && !chart?.percent) return "100%";
  if (stacked && chart?.stacked === false) return "stacked";
  if (target !== undefined && target !== false && !has("target")) return "target";
  return line && !has(line) ? line : undefined;
}
