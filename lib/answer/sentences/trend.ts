import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { cellsIn, cellWording, comparesPeriods, isTime, labelOf, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { describeChanges } from "./figures";
import { describeExtremes } from "./standings";

const MOST_DAYS = 31;

/** Where a running total or a moving average stands in the last row. */
function describeSmoothed({ columns }: Shape, time: ComputedColumn, row: Cell[], days: boolean): Message[] {
  const when = cellWording(row[columns.indexOf(time)] ?? null, time);
  return columns.flatMap((column, at) => {
    const cell = row[at] ?? null;
    if (cell === null || (column.derived !== "running_total" && column.derived !== "moving_avg")) return [];
    return msg("says-stands-at", { of: labelOf(column), when, value: cellWording(cell, column), days });
  });
}

export function describeTrend(
  shape: Shape,
  time: ComputedColumn,
  column: ComputedColumn,
  population?: Message,
): Message[] {
  const [when, at] = [shape.columns.indexOf(time), shape.columns.indexOf(column)];
  const rows = shape.rows.filter((row) => row[when] !== null && row[at] !== null);
  rows.sort((a, b) => String(a[when]).localeCompare(String(b[when])));
  // A period that is not over would read as a fall, and one that was begun late as a rise.
  const running = shape.unfinished && rows.length > 1 ? rows.pop() : undefined;
  if (shape.begunLate && rows.length > 2) rows.shift();
  const [first, last] = [rows[0], rows.at(-1)];
  const days = isTemporal(time) && (time.grain ?? "day") === "day";
  const smoothed = describeSmoothed(shape, time, running ?? last ?? [], days);
  // The totals of the first and the last of many days are two chance figures, and no trend.
  const noisy =
    (days || time.grain === "hour") && rows.length > MOST_DAYS && ["sum", "count"].includes(column.fn ?? "");
  const point = (row: Cell[]): { when: Message; value: Message } => ({
    when: cellWording(row[when] ?? null, time),
    value: cellWording(row[at] ?? null, column),
  });
  if (first && first === last && running) {
    const figures = { of: labelOf(column), whole: point(first), running: point(running), days, population };
    return [
      msg("says-whole-and-running", figures),
      ...describeChanges(shape, first, point(first).when, days),
      ...smoothed,
    ];
  }
  if (!first || !last || first === last || noisy) {
    const changes = last ? describeChanges(shape, last, point(last).when, days) : [];
    return [...describeExtremes(shape, [time], column, population), ...changes, ...smoothed];
  }
  const peak = rows.reduce((best, row) => (Number(row[at]) > Number(best[at]) ? row : best));
  const [from, to] = [Number(first[at]), Number(last[at])];
  const growth = (base: number): number | undefined =>
    base > 0 && to >= 0 && column.format?.style !== "percent" ? to / base - 1 : undefined;
  // January against November is mostly season, so where the data has the same period a year before, that is the measure.
  const yearBefore = String(last[when]).replace(/^\d{4}(?=-)/, (year) => String(Number(year) - 1));
  const seasonal = time.grain === "month" || time.grain === "quarter";
  const alike = seasonal ? rows.slice(1).find((row) => row[when] === yearBefore) : undefined;
  const yearly = alike && growth(Number(alike[at]));
  const changes = describeChanges(shape, last, point(last).when, days);
  if (yearly !== undefined && changes.length === 0) {
    const size = cellWording(Math.abs(yearly), { name: "", type: "number", format: { style: "percent" } });
    changes.push(
      msg("says-change", { of: labelOf(column), when: point(last).when, size, sign: Math.sign(yearly), yearly: true }),
    );
  }
  const trend = {
    of: labelOf(column),
    first: point(first),
    last: point(last),
    sign: Math.sign(to - from),
    days,
    relative: alike ? undefined : growth(from),
    population,
  };
  const inner = peak !== first && Number(peak[at]) > to;
  return [
    msg("says-trend", { ...trend, peak: inner ? point(peak) : undefined }),
    ...changes,
    ...(running ? [msg("says-so-far", point(running))] : []),
    ...smoothed,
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
  const periods = time
    ? unique(cellsIn(shape, time))
        .filter((cell) => cell !== null)
        .sort()
    : [];
  const last = periods.at(shape.unfinished && periods.length > 1 ? -2 : -1);
  const change = shape.columns.find(({ measure, derived }) => measure === column.measure && comparesPeriods(derived));
  // Of one or two periods the extremes say enough, unless it is the change that was asked for.
  if (!time || last === undefined || (periods.length < 3 && !change)) return overall;
  const rows = shape.rows.filter((row) => row[shape.columns.indexOf(time)] === last);
  const series = keys.filter((key) => key !== time);
  const latest = describeExtremes({ ...shape, rows }, series, change ?? column, undefined, cellWording(last, time));
  return rows.length > 1 ? [...overall, ...latest] : overall;
}
