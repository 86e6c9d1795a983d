import type { Cell } from "@/lib/engines/engine";
import type { ComputedColumn } from "@/lib/results/result";
import { isNumeric, isTemporal } from "./column-kind";
import { type Message, msg } from "./messages";
import type { Standing } from "./messages/results";
import {
  cellsIn,
  cellWording,
  isTime,
  keysAreUnique,
  keyWording,
  labelOf,
  leadingMeasure,
  rolesOf,
  type Shape,
} from "./result-roles";

const MOST_FIGURES = 6;
const MOST_NAMED = 3;

/** A figure with what belongs to it: a rate's two counts, or a share of the total. */
function figure({ columns }: Shape, column: ComputedColumn, row: Cell[]): Message {
  const beside = (derived: string): number | undefined => {
    const at = columns.findIndex((other) => other.measure === column.measure && other.derived === derived);
    return column.derived || typeof row[at] !== "number" ? undefined : row[at];
  };
  const cell = row[columns.indexOf(column)] ?? null;
  const all = row[columns.findIndex(({ name }) => name === column.outOf)];
  if (typeof cell === "number" && typeof all === "number" && all > 0)
    return msg("figure-out-of", { matching: cell, total: all });
  const value = cellWording(cell, column);
  return msg("figure", { value, matching: beside("matching"), total: beside("total"), share: beside("share") });
}

function isChange({ derived = undefined }: ComputedColumn): boolean {
  return /^(change|yoy)/.test(derived ?? "");
}

function changes(shape: Shape, row: Cell[], when?: Message): Message[] {
  return shape.columns.flatMap((column, at) => {
    const change = row[at];
    const own = shape.columns.find(({ measure }) => measure === column.measure);
    if (!isChange(column) || typeof change !== "number" || !own) return [];
    const size = cellWording(Math.abs(change), column);
    return msg("says-change", {
      of: labelOf(own),
      when,
      size,
      sign: Math.sign(change),
      yearly: !!column.derived?.startsWith("yoy"),
    });
  });
}

function describeOneRow(
  shape: Shape,
  keys: ComputedColumn[],
  measures: ComputedColumn[],
  population?: Message,
): Message[] {
  const [row = []] = shape.rows;
  const figures = measures
    .filter(({ derived }) => !derived)
    .slice(0, MOST_FIGURES)
    .map((column) => ({ label: labelOf(column), value: figure(shape, column, row) }));
  const subject = keys.length > 0 ? keyWording(shape.columns, keys, row) : undefined;
  return [msg("says-figures", { figures, subject, population }), ...changes(shape, row)];
}

/** The rows from the highest figure to the lowest, with equal figures together. */
function standings(shape: Shape, keys: ComputedColumn[], column: ComputedColumn, presorted: boolean): Cell[][][] {
  const at = shape.columns.indexOf(column);
  const rows = shape.rows.filter((row) => row[at] !== null);
  const order = (row: Cell[]): number | string => (isNumeric(column) ? Number(row[at]) : String(row[at]));
  if (!presorted) rows.sort((a, b) => Number(order(a) < order(b)) - Number(order(a) > order(b)));
  const places: Cell[][][] = [];
  for (const row of rows) {
    const last = places.at(-1);
    if (last && last[0]?.[at] === row[at]) last.push(row);
    else places.push([row]);
  }
  return keys.length > 0 ? places : places.slice(0, 1);
}

function standing(shape: Shape, keys: ComputedColumn[], column: ComputedColumn, rows: Cell[][]): Standing {
  const wordings = keys.length > 0 ? rows.slice(0, MOST_NAMED).map((row) => keyWording(shape.columns, keys, row)) : [];
  const names = [...new Map(wordings.map((name) => [JSON.stringify(name), name])).values()];
  const [first = []] = rows;
  const value =
    rows.length > 1 ? cellWording(first[shape.columns.indexOf(column)] ?? null, column) : figure(shape, column, first);
  return {
    names,
    others: names.length && rows.length - names.length,
    value,
  };
}

function describeLeaders(shape: Shape, keys: ComputedColumn[], population?: Message): Message[] {
  if (!shape.sorted) return [];
  const { by, desc, within } = shape.sorted;
  const places = standings(shape, keys, by, !within);
  const [first, ...next] = (within && !desc ? places.toReversed() : places)
    .slice(0, within ? 1 : 3)
    .map((rows) => standing(shape, keys, by, rows));
  if (!first) return [];
  const ranking = within ? [msg("says-ranked-within", { of: labelOf(by), desc, within: labelOf(within) })] : [];
  return [...ranking, msg("says-leaders", { of: labelOf(by), desc, time: isTime(by), first, next, population })];
}

function describeExtremes(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  population?: Message,
): Message[] {
  const places = standings(shape, keys, column, false);
  const [high, low] = [places[0], places.at(-1)].map((rows) => rows && standing(shape, keys, column, rows));
  if (!high || !low) return [];
  const by = population && keys.map(labelOf);
  if (places.length === 1) return [msg("says-all-equal", { of: labelOf(column), standing: high, population })];
  return [
    msg("says-extremes", {
      of: labelOf(column),
      by,
      high,
      low,
      time: isTime(column),
      amongShown: shape.partial,
      population,
    }),
  ];
}

function describeTrend(shape: Shape, time: ComputedColumn, column: ComputedColumn, population?: Message): Message[] {
  const [when, at] = [shape.columns.indexOf(time), shape.columns.indexOf(column)];
  const rows = shape.rows.filter((row) => row[when] !== null && row[at] !== null);
  rows.sort((a, b) => String(a[when]).localeCompare(String(b[when])));
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last) return describeExtremes(shape, [time], column, population);
  const peak = rows.reduce((best, row) => (Number(row[at]) > Number(best[at]) ? row : best));
  const point = (row: Cell[]): { when: Message; value: Message } => ({
    when: cellWording(row[when] ?? null, time),
    value: cellWording(row[at] ?? null, column),
  });
  const [from, to] = [Number(first[at]), Number(last[at])];
  const relative = from > 0 && to >= 0 && column.format?.style !== "percent" ? to / from - 1 : undefined;
  const trend = {
    of: labelOf(column),
    first: point(first),
    last: point(last),
    sign: Math.sign(to - from),
    days: isTemporal(time) && (time.grain ?? "day") === "day",
    relative,
    population,
  };
  const inner = peak !== first && Number(peak[at]) > to;
  return [
    msg("says-trend", { ...trend, peak: inner ? point(peak) : undefined }),
    ...changes(shape, last, point(last).when),
  ];
}

function describeValues(shape: Shape, keys: ComputedColumn[], population?: Message): Message[] {
  const values = shape.rows.slice(0, MOST_FIGURES).map((row) => keyWording(shape.columns, keys, row));
  return [
    msg("says-distinct", { of: keys.map(labelOf), values, rows: shape.rowCount, partial: shape.partial, population }),
  ];
}

/** The sentence for any rows. `population` is a noun phrase for the rows that they were computed from. */
export function describeRows(shape: Shape, population?: Message): Message[] {
  const { keys, measures } = rolesOf(shape);
  const { rows, rowCount, sorted } = shape;
  const size = [msg("says-size", { rows: rowCount, columns: shape.columns.length, population })];
  if (rowCount === 0 || keys.length > 6 || !keysAreUnique(shape, keys)) return size;
  if (measures.length === 0 && keys[0]?.group !== undefined) return describeValues(shape, keys, population);
  if (measures.length === 0) return rowCount === 1 ? describeOneRow(shape, [], keys, population) : size;
  const whole = rows.length === rowCount;
  const ranked = sorted && (sorted.cut || !whole) ? describeLeaders(shape, keys, population) : [];
  if (ranked.length > 0) return ranked;
  if (rowCount === 1) return describeOneRow(shape, keys, measures, population);
  const lead = leadingMeasure(shape, measures) ?? measures[0];
  if (!whole || !lead) return size;
  const [time] = keys;
  const overTime = time && keys.length === 1 && isTime(time) && isNumeric(lead) && !sorted && !shape.partial;
  if (overTime) return describeTrend(shape, time, lead, population);
  const others = measures.filter((column) => column !== lead && (!column.derived || isChange(column))).slice(0, 1);
  const said = [lead, ...others].flatMap((column) =>
    describeExtremes(shape, keys, column, column === lead ? population : undefined),
  );
  return said.length > 0 ? said : size;
}

/** The sentence for a table's own rows. `total` says how many passed the filters, where no limit hides that. */
export function describeListing(shape: Shape, population: Message, total?: Message): Message[] {
  const { columns, rowCount, sorted } = shape;
  const counted = total ? [total] : [];
  if (rowCount === 0) return total ? counted : [msg("says-nothing-to-rank", { population })];
  const { keys } = rolesOf(shape);
  const others = keys.filter((key) => key !== sorted?.by && key !== sorted?.within);
  const naming = [others.find(({ type }) => type === "text") ?? others[0]].filter((key) => key !== undefined);
  const leaders = sorted?.by.type === "text" ? [] : describeLeaders(shape, naming, total ? undefined : population);
  if (leaders.length > 0) return [...counted, ...leaders];
  if (!total) return [msg("says-first-rows", { rows: rowCount, population })];
  if (rowCount === 1 && columns.length <= MOST_FIGURES) return describeOneRow(shape, [], columns, population);
  const [name] = naming;
  if (name?.type !== "text" || rowCount > MOST_FIGURES || !keysAreUnique(shape, naming)) return counted;
  const values = cellsIn(shape, name).map((cell) => cellWording(cell, name));
  return [...counted, msg("says-names", { of: labelOf(name), values })];
}
