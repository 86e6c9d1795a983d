import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import {
  cellsIn,
  cellWording,
  comparesPeriods,
  isTime,
  keysAreUnique,
  keyWording,
  labelOf,
  leadingMeasure,
  rolesOf,
  type Shape,
} from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { describeOneRow, MOST_FIGURES } from "./sentences/figures";
import { describeExtremes, describeLeaders } from "./sentences/standings";
import { describeSeries, describeTrend } from "./sentences/trend";

function describeValues(shape: Shape, keys: ComputedColumn[], population?: Message): Message[] {
  const values = shape.rows.slice(0, MOST_FIGURES).map((row) => keyWording(shape.columns, keys, row, true));
  return [
    msg("says-distinct", { of: keys.map(labelOf), values, rows: shape.rowCount, partial: shape.partial, population }),
  ];
}

/** Of more groups than were fetched, in an order that is no ranking. */
function describeRange(
  { range, rowCount }: Shape,
  keys: ComputedColumn[],
  [column]: ComputedColumn[],
  population?: Message,
): Message[] | undefined {
  if (!range || !column) return undefined;
  const [low, high] = [cellWording(range.low, column), cellWording(range.high, column)];
  return [msg("says-range", { of: labelOf(column), by: keys.map(labelOf), groups: rowCount, low, high, population })];
}

/** The sentence for any rows. `population` is a noun phrase for the rows that they were computed from. */
export function describeRows(shape: Shape, population?: Message): Message[] {
  const { keys, measures } = rolesOf(shape);
  const { rows, rowCount, sorted } = shape;
  const size = [msg("says-size", { rows: rowCount, columns: shape.columns.length, population })];
  if (rowCount === 0 || keys.length > 6 || !keysAreUnique(shape, keys)) return size;
  if (measures.length === 0 && keys[0]?.group !== undefined && (rowCount > 1 || shape.partial))
    return describeValues(shape, keys, population);
  if (measures.length === 0) return rowCount === 1 ? describeOneRow(shape, [], keys, population) : size;
  const whole = rows.length === rowCount;
  const ranked = sorted && (sorted.cut || !whole) ? describeLeaders(shape, keys, population) : [];
  if (ranked.length > 0) return ranked;
  if (rowCount === 1) return describeOneRow(shape, keys, measures, population);
  const lead = leadingMeasure(shape, measures) ?? measures[0];
  if (!whole) return describeRange(shape, keys, measures, population) ?? size;
  if (!lead) return size;
  const [time] = keys;
  const overTime = time && keys.length === 1 && isTime(time) && isNumeric(lead) && !sorted && !shape.partial;
  if (overTime) return describeTrend(shape, time, lead, population);
  if (keys.length === 2 && keys.filter(isTime).length === 1 && isNumeric(lead) && !shape.partial)
    return describeSeries(shape, keys, lead, population);
  const others = measures
    .filter((column) => column !== lead && (!column.derived || comparesPeriods(column.derived)))
    .slice(0, 1);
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
  const naming = [shape.naming ?? others[0]].filter((key) => key !== undefined);
  const leaders = sorted?.by.type === "text" ? [] : describeLeaders(shape, naming, total ? undefined : population);
  if (leaders.length > 0) return [...counted, ...leaders];
  if (!total) return [msg("says-first-rows", { rows: rowCount, population })];
  if (rowCount === 1 && columns.length <= MOST_FIGURES) return describeOneRow(shape, [], columns, population);
  const [name] = naming;
  if (name?.type !== "text" || rowCount > MOST_FIGURES || !keysAreUnique(shape, naming)) return counted;
  const values = cellsIn(shape, name).map((cell) => cellWording(cell, name));
  return [...counted, msg("says-names", { of: labelOf(name), values })];
}
