import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg, render } from "@/lib/present/messages";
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
import { describeChanges, describeSeries, describeTrend } from "./sentences/trend";
import { spoken, type Telling, topicOf } from "./sentences/wording";

function describeValues(shape: Shape, keys: ComputedColumn[]): Message[] {
  const values = shape.rows.slice(0, MOST_FIGURES).map((row) => keyWording(shape.columns, keys, row, true));
  return [msg("says-distinct", { of: keys.map(labelOf), values, rows: shape.rowCount, partial: shape.partial })];
}

/** Of more groups than were fetched, in an order that is no ranking. */
function describeRange(shape: Shape, [column]: ComputedColumn[], { setting }: Telling): Message[] {
  const { range, rowCount } = shape;
  if (!range || !column) return [];
  const say = spoken(shape, column, [range.low, range.high]);
  return [
    msg("says-range", {
      of: topicOf(column).of,
      groups: rowCount,
      low: say(range.low),
      high: say(range.high),
      setting,
    }),
  ];
}

function describeFigures(shape: Shape, telling: Telling): Message[] {
  const { keys, measures } = rolesOf(shape);
  const { rows, rowCount, sorted } = shape;
  if (rowCount === 0 || keys.length > 6 || !keysAreUnique(shape, keys)) return [];
  if (measures.length === 0 && keys[0]?.group !== undefined && (rowCount > 1 || shape.partial))
    return describeValues(shape, keys);
  if (measures.length === 0) return rowCount === 1 ? describeOneRow(shape, [], keys, telling) : [];
  const whole = rows.length === rowCount;
  const ranked = sorted && (sorted.cut || !whole) ? describeLeaders(shape, keys, telling) : [];
  if (ranked.length > 0) return ranked;
  if (rowCount === 1) return describeOneRow(shape, keys, measures, telling);
  const lead = leadingMeasure(shape, measures) ?? measures[0];
  if (!whole || !lead) return describeRange(shape, measures, telling);
  const [time, ...otherTimes] = keys.filter(isTime);
  const others = measures.filter((column) => column !== lead && !measures.some(({ outOf }) => outOf === column.name));
  if (time && otherTimes.length === 0 && isNumeric(lead) && !shape.partial) {
    if (keys.length > 1) return describeSeries(shape, keys, lead, telling);
    if (!sorted)
      return describeTrend(shape, time, [lead, ...others.filter((one) => isNumeric(one) && !one.derived)], telling);
  }
  const [second] = others.filter(({ derived }) => !derived || comparesPeriods(derived));
  if (second?.derived && second.measure === lead.measure)
    return [...describeExtremes(shape, keys, lead, telling), ...describeChanges(shape, keys, lead, second)];
  return [
    ...describeExtremes(shape, keys, lead, telling),
    ...(second ? describeExtremes(shape, keys, second, {}) : []),
  ];
}

/** The sentence for any rows. */
export function describeRows(shape: Shape, telling: Telling = {}): Message[] {
  const said = describeFigures(shape, telling);
  return said.length > 0 ? said : [msg("says-size", { rows: shape.rowCount, columns: shape.columns.length })];
}

/** The columns of a single row, less the name by which it was asked for. */
function unasked(shape: Shape, { setting }: Telling): ComputedColumn[] {
  const { columns, naming } = shape;
  const [name] = naming ? cellsIn(shape, naming) : [];
  const isAsked = columns.length > 1 && setting?.values?.some((value) => render(value, "en") === name);
  return columns.filter((column) => !isAsked || column !== naming);
}

/** The sentence for a table's own rows. `total` says how many passed the filters, where no limit hides that. */
export function describeListing(shape: Shape, telling: Telling, total?: Message): Message[] {
  const { columns, rowCount, sorted } = shape;
  const counted = total ? [total] : [];
  if (rowCount === 0) return total ? counted : [msg("says-nothing-to-rank", {})];
  const { keys } = rolesOf(shape);
  const others = keys.filter((key) => key !== sorted?.by && key !== sorted?.within);
  const naming = [shape.naming ?? others[0]].filter((key) => key !== undefined);
  const leaders = sorted?.by.type === "text" ? [] : describeLeaders(shape, naming, total ? {} : telling);
  if (leaders.length > 0) return [...counted, ...leaders];
  if (!total) return [msg("says-first-rows", { rows: rowCount, things: telling.things })];
  if (rowCount === 1 && columns.length <= MOST_FIGURES)
    return describeOneRow(shape, [], unasked(shape, telling), telling);
  const [name] = naming;
  if (name?.type !== "text" || rowCount > MOST_FIGURES || !keysAreUnique(shape, naming)) return counted;
  const values = cellsIn(shape, name).map((cell) => cellWording(cell, name));
  return [...counted, msg("says-names", { of: labelOf(name), values })];
}

/**
 * Rows that steps or joins have made are figures, though no measure names them. `computed` are the columns that the
 * plan itself works out, the last of which is what it was made for.
 */
export function describeDerived(shape: Shape, computed: string[], telling: Telling): Message[] {
  const { keys, measures } = rolesOf(shape);
  const { sorted, rowCount } = shape;
  if (measures.length === 0 || (keys.length === 0 && rowCount > 1) || sorted?.cut) return [];
  const lead = measures.find((one) => one === sorted?.by) ?? measures.findLast(({ name }) => computed.includes(name));
  if (!lead || rowCount === 1) return describeFigures({ ...shape, sorted: undefined }, telling);
  const places = [...keys, lead].map((column) => shape.columns.indexOf(column));
  const rows = shape.rows.map((row) => places.map((at) => row[at] ?? null));
  return describeFigures(
    { ...shape, columns: [...keys, lead], rows, sorted: sorted?.by === lead ? sorted : undefined },
    telling,
  );
}
