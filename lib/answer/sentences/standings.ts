import { uniqueByContent } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Standing } from "@/lib/present/messages/results/comparisons";
import { cellWording, isTime, keyLabels, keyWording, labelOf, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { figure } from "./figures";

const MOST_NAMED = 3;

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
  const names = uniqueByContent(wordings);
  const [first = []] = rows;
  const value =
    rows.length > 1 ? cellWording(first[shape.columns.indexOf(column)] ?? null, column) : figure(shape, column, first);
  return {
    names,
    others: names.length && rows.length - names.length,
    value,
  };
}

export function describeLeaders(shape: Shape, keys: ComputedColumn[], population?: Message): Message[] {
  if (!shape.sorted) return [];
  const { by, desc, within, nth } = shape.sorted;
  const places = standings(shape, keys, by, !within);
  // The last place that we hold may go on past the page.
  const unseen = shape.rowCount - shape.rows.length;
  const settled = unseen > 0 && places.length > 1 ? places.slice(0, -1) : places;
  const [first, ...next] = (within && !desc ? places.toReversed() : settled)
    .slice(0, within ? 1 : 3)
    .map((rows) => standing(shape, keys, by, rows));
  if (!first) return [];
  const open = unseen > 0 && (within !== undefined || places.length === 1);
  const ranking = within ? [msg("says-ranked-within", { of: labelOf(by), desc, nth, within: labelOf(within) })] : [];
  if (within && (open || nth)) return ranking;
  return [
    ...ranking,
    msg("says-leaders", {
      of: labelOf(by),
      by: shape.listing || within ? undefined : keyLabels(keys),
      desc,
      nth,
      time: isTime(by),
      first: { ...first, open },
      next,
      population,
    }),
  ];
}

export function describeExtremes(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  population?: Message,
  when?: Message,
): Message[] {
  const places = standings(shape, keys, column, false);
  const [high, low] = [places[0], places.at(-1)].map((rows) => rows && standing(shape, keys, column, rows));
  if (!high || !low) return [];
  const by = population && keyLabels(keys);
  if (places.length === 1) return [msg("says-all-equal", { of: labelOf(column), standing: high, when, population })];
  return [
    msg("says-extremes", {
      of: labelOf(column),
      by,
      high,
      low,
      time: isTime(column),
      when,
      amongShown: shape.partial,
      population,
    }),
  ];
}
