import type { Cell } from "@/lib/engines/engine";
import type { ComputedColumn } from "@/lib/results/result";
import { isTemporal } from "../column-kind";
import { type Message, msg } from "../messages";
import { cellWording, labelOf, type Shape } from "../result-roles";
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
