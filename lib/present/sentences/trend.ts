import type { Cell } from "@/lib/engines/engine";
import type { ComputedColumn } from "@/lib/results/result";
import { isTemporal } from "../column-kind";
import { type Message, msg } from "../messages";
import { cellsIn, cellWording, comparesPeriods, isTime, labelOf, type Shape } from "../result-roles";
import { describeChanges } from "./figures";
import { describeExtremes } from "./standings";

export function describeTrend(
  shape: Shape,
  time: ComputedColumn,
  column: ComputedColumn,
  population?: Message,
): Message[] {
  const [when, at] = [shape.columns.indexOf(time), shape.columns.indexOf(column)];
  const rows = shape.rows.filter((row) => row[when] !== null && row[at] !== null);
  rows.sort((a, b) => String(a[when]).localeCompare(String(b[when])));
  // A period that is not over would read as a fall.
  const running = shape.unfinished && rows.length > 2 ? rows.pop() : undefined;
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
    ...describeChanges(shape, last, point(last).when),
    ...(running ? [msg("says-so-far", point(running))] : []),
  ];
}

/** Several series over time: the highest and lowest of all, then how they stand in the last whole period. */
export function describeSeries(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  population?: Message,
): Message[] {
  const overall = describeExtremes(shape, keys, column, population);
  const time = keys.find(isTime);
  const periods = time ? [...new Set(cellsIn(shape, time))].filter((cell) => cell !== null).sort() : [];
  const last = periods.at(shape.unfinished ? -2 : -1);
  if (!time || last === undefined || periods.length < 3) return overall;
  const rows = shape.rows.filter((row) => row[shape.columns.indexOf(time)] === last);
  const lead =
    shape.columns.find(({ measure, derived }) => measure === column.measure && comparesPeriods(derived)) ?? column;
  const standing =
    rows.length > 1
      ? describeExtremes(
          { ...shape, rows },
          keys.filter((key) => key !== time),
          lead,
        )
      : [];
  return [...overall, ...standing.map((claim) => msg("says-when", { when: cellWording(last, time), claim }))];
}
