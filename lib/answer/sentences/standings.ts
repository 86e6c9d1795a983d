import { sum, uniqueByContent } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { addsUp, isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Standing } from "@/lib/present/messages/results/comparisons";
import { cellsIn, cellWording, isTime, keyWording, labelOf, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { beside, partOf } from "./figures";
import { settingFor, spoken, type Telling, topicOf } from "./wording";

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

/** The total that a column's figures are parts of, where the result holds it and no part is negative. */
function wholeOf(shape: Shape, column: ComputedColumn): number | undefined {
  const cells = cellsIn(shape, column).map(Number);
  const isPart = column.measure !== undefined && !column.derived && addsUp(column) && !column.outOf;
  if (!isPart || cells.some((cell) => cell < 0)) return undefined;
  const shown = sum(cells);
  const whole = column.whole ?? (shape.partial || shape.rows.length < shape.rowCount ? 0 : shown);
  return whole > 0 && whole >= shown * (1 - 1e-9) ? whole : undefined;
}

/** Places as a sentence names them. Only the first has its share of `whole`. */
function named(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  places: Cell[][][],
  whole?: number,
): Standing[] {
  const at = shape.columns.indexOf(column);
  const cells = places.map(([row]) => row?.[at] ?? null);
  const say = keys.length > 0 ? spoken(shape, column, cells) : (cell: Cell) => cellWording(cell, column);
  return places.map((rows, place) => {
    const wordings =
      keys.length > 0 ? rows.slice(0, MOST_NAMED).map((row) => keyWording(shape.columns, keys, row)) : [];
    const names = uniqueByContent(wordings);
    const [row = []] = rows;
    const [cell = null, all] = [row[at], row[shape.columns.findIndex(({ name }) => name === column.outOf)]];
    const share = beside(shape, column, row, "share") ?? (whole && place === 0 ? Number(cell) / whole : undefined);
    const part: [number, number] | undefined = partOf(shape, column, row);
    const value = typeof all === "number" && all > 0 ? msg("figure-of", { value: say(cell), all }) : say(cell);
    return {
      names,
      others: names.length && rows.length - names.length,
      value: rows.length > 1 ? say(cell) : msg("figure-with", { value, part, share }),
    };
  });
}

export function describeLeaders(shape: Shape, keys: ComputedColumn[], telling: Telling): Message[] {
  if (!shape.sorted) return [];
  const { by, desc, within, nth, cut } = shape.sorted;
  const places = standings(shape, keys, by, !within);
  // The last place that we hold may go on past the page.
  const unseen = shape.rowCount - shape.rows.length;
  const settled = unseen > 0 && places.length > 1 ? places.slice(0, -1) : places;
  const whole = cut && desc && !within && !nth && unseen === 0 ? wholeOf(shape, by) : undefined;
  const leading = (within && !desc ? places.toReversed() : settled).slice(0, within ? 1 : 3);
  const [first, ...next] = named(shape, keys, by, leading, shape.rowCount === 1 ? whole : undefined);
  if (!first) return [];
  const open = unseen > 0 && (within !== undefined || places.length === 1);
  const topic = topicOf(by);
  const ranking = within ? [msg("says-ranked-within", { of: topic.of, desc, nth, within: labelOf(within) })] : [];
  if (within && (open || nth)) return ranking;
  const share = whole && shape.rowCount > 1 ? sum(cellsIn(shape, by).map(Number)) / whole : 1;
  return [
    msg("says-leaders", {
      ...topic,
      desc,
      nth,
      time: isTime(by),
      past: keys.some(isTime),
      first: { ...first, open },
      next,
      setting: settingFor(topic, telling),
    }),
    ...(share < 1 - 1e-9 ? [msg("says-together", { rows: shape.rowCount, share })] : []),
    ...ranking,
  ];
}

export function describeExtremes(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  telling: Telling,
): Message[] {
  const all = standings(shape, keys, column, false);
  // Rows with no region are not the worst region, nor the best. Only as the largest part of a total are they news.
  const isBlank = (row: Cell[]): boolean => keys.some((key) => row[shape.columns.indexOf(key)] === null);
  const filled = all
    .map((rows, at) => (at === 0 && addsUp(column) ? rows : rows.filter((row) => !isBlank(row))))
    .filter((rows) => rows.length > 0);
  const places = filled.length > 1 ? filled : all;
  const ends = [places[0], places.at(-1)].filter((rows) => rows !== undefined);
  const [high, low] = named(shape, keys, column, ends, keys.some(isTime) ? undefined : wholeOf(shape, column));
  if (!high || !low) return [];
  const topic = topicOf(column);
  const about = { ...topic, setting: settingFor(topic, telling), past: keys.some(isTime) };
  if (places.length === 1) return [msg("says-all-equal", { ...about, standing: low })];
  // Among losses, the largest is the news.
  const lowFirst =
    Number(ends[0]?.[0]?.[shape.columns.indexOf(column)]) <= 0 || (shape.sorted?.by === column && !shape.sorted.desc);
  return [msg("says-extremes", { ...about, high, low, lowFirst, time: isTime(column), amongShown: shape.partial })];
}
