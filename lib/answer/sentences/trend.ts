import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { addPeriods, cellOfTime, isTimeGrain, periodName, timeOf } from "@/lib/plan/periods";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Move, Point } from "@/lib/present/messages/results/trends";
import {
  briefWording,
  cellsIn,
  cellWording,
  comparesPeriods,
  isTime,
  keyWording,
  labelOf,
  type Shape,
} from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { describeExtremes } from "./standings";
import { askedMove, moveBetween, periodSaid, settingFor, spoken, type Telling, topicOf } from "./wording";

const MOST_DAYS = 31;

function isDaily(time: ComputedColumn): boolean {
  return isTemporal(time) && (time.grain ?? "day") === "day";
}

/** The result's periods in order. One that is not over would read as a fall, and one that was begun late as a rise. */
function periodsOf(shape: Shape, time: ComputedColumn, column: ComputedColumn): { whole: Cell[]; running?: Cell } {
  const figures = cellsIn(shape, column);
  const whole = unique(cellsIn(shape, time).filter((cell, at) => cell !== null && figures[at] !== null)).sort();
  const running = shape.unfinished && whole.length > 1 ? whole.pop() : undefined;
  if (shape.begunLate && whole.length > 1) whole.shift();
  return { whole, running };
}

/** January against December is mostly season, so the same period a year before is the measure where there is one. */
function baseOf(periods: Cell[], time: ComputedColumn): { period: Cell; since?: Message } | undefined {
  const [previous, last] = [periods.at(-2), periods.at(-1)];
  const yearBefore = String(last).replace(/^\d{4}(?=-)/, (year) => String(Number(year) - 1));
  if ((time.grain === "month" || time.grain === "quarter") && periods.includes(yearBefore))
    return { period: yearBefore };
  return previous === undefined ? undefined : { period: previous, since: cellWording(previous, time) };
}

/** The periods between which a result over time tells its change, by name. */
export function comparedPeriods(shape: Shape, time: ComputedColumn): { from: string; to: string } | undefined {
  const lead = shape.columns.find(({ measure }) => measure === 0);
  const { grain, fiscalStart } = time;
  if (!lead || !isTime(time) || shape.rows.length < shape.rowCount) return undefined;
  const { whole, running } = periodsOf(shape, time, lead);
  // With one whole period, the only change is to the one that has begun.
  const periods = whole.length === 1 && running !== undefined ? [...whole, running] : whole;
  const asked = shape.columns.find(({ measure, derived }) => measure === 0 && comparesPeriods(derived));
  const [last, base] = [periods.at(-1), baseOf(periods, time)?.period];
  if (!isTimeGrain(grain)) return time.type === "integer" && base ? { from: `${base}`, to: `${last}` } : undefined;
  if (!last || (!base && (!asked || shape.begunLate || shape.unfinished))) return undefined;
  const before = addPeriods(timeOf(String(last)), asked?.derived?.startsWith("yoy") ? "year" : grain, -1);
  const name = (cell: Cell | undefined): string => periodName(String(cell), grain, fiscalStart);
  return { from: name(asked ? cellOfTime(before) : base), to: name(last) };
}

/** Where a running total or a moving average stands in the last row. */
function describeSmoothed({ columns }: Shape, time: ComputedColumn, row: Cell[]): Message[] {
  const when = cellWording(row[columns.indexOf(time)] ?? null, time);
  return columns.flatMap((column, at) => {
    const cell = row[at] ?? null;
    if (cell === null || (column.derived !== "running_total" && column.derived !== "moving_avg")) return [];
    return msg("says-stands-at", { of: labelOf(column), when, value: briefWording(cell, column), days: isDaily(time) });
  });
}

/** The sentence names its own period. */
function timeless({ setting, ...telling }: Telling): Telling {
  return { ...telling, setting: { ...setting, when: undefined } };
}

/** Figures over time: where the first stands in the last whole period, its high and low, and where a second stands. */
export function describeTrend(
  shape: Shape,
  time: ComputedColumn,
  [lead, second]: ComputedColumn[],
  telling: Telling,
): Message[] {
  if (!lead) return [];
  const { columns } = shape;
  const byPeriod = new Map(shape.rows.map((row) => [row[columns.indexOf(time)], row]));
  const { whole, running } = periodsOf(shape, time, lead);
  const [last, days, base] = [whole.at(-1), isDaily(time), baseOf(whole, time)];
  if (last === undefined) return [];
  const rowOf = (period: Cell): Cell[] => byPeriod.get(period) ?? [];
  const valueIn = (period: Cell, column = lead): Cell => rowOf(period)[columns.indexOf(column)] ?? null;
  const smoothed = describeSmoothed(shape, time, rowOf(running ?? last));
  // The total of the last of many days is a chance figure, and no trend.
  const noisy = (days || time.grain === "hour") && whole.length > MOST_DAYS && ["sum", "count"].includes(lead.fn ?? "");
  if (noisy && !askedMove(shape, lead, rowOf(last)))
    return [...smoothed, ...describeExtremes(shape, [time], lead, telling)];

  const ranked = whole.toSorted((a, b) => Number(valueIn(b)) - Number(valueIn(a)));
  const [high, low] = [ranked[0], ranked.at(-1)].map((end = last) =>
    valueIn(end) === valueIn(last) ? undefined : end,
  );
  const say = spoken(
    shape,
    lead,
    [last, high ?? last, low ?? last].map((period) => valueIn(period)),
  );
  const point = (period: Cell, value = say(valueIn(period))): Point => ({
    when: periodSaid(shape, time, period, telling),
    value,
  });
  const latest = (column: ComputedColumn): Message[] => {
    const [from, to] = [base && valueIn(base.period, column), valueIn(last, column)];
    const swings = column.type === "integer" && cellsIn(shape, column).some((cell) => Number(cell) < 0);
    if (typeof to !== "number" && column !== lead) return [];
    const found =
      typeof from === "number" ? { ...moveBetween(from, Number(to), column, swings), since: base?.since } : undefined;
    const topic = topicOf(column);
    const value = column === lead ? undefined : briefWording(to, column);
    const move = askedMove(shape, column, rowOf(last)) ?? found;
    return [
      msg("says-latest", {
        ...topic,
        last: point(last, value),
        move,
        days,
        setting: settingFor(topic, timeless(telling)),
      }),
    ];
  };
  const ends = { high: high === undefined ? high : point(high), low: low === undefined ? low : point(low) };
  const varies = whole.length > 2 && (ends.high || ends.low);
  return [
    ...smoothed,
    ...latest(lead),
    ...(varies && !second && smoothed.length === 0
      ? [msg("says-high-and-low", { ...ends, periods: whole.length, days })]
      : []),
    ...(running === undefined
      ? []
      : [msg("says-so-far", { ...point(running), move: askedMove(shape, lead, rowOf(running)) })]),
    ...(second ? latest(second) : []),
  ];
}

function sizeOf(move: Move): number | undefined {
  return "relative" in move ? move.relative : "points" in move ? move.points : undefined;
}

type Entry = { who: Message; move?: Move; size?: number };

/** Which rose most and which fell most, but for one whose change has been told. */
function describeMovers(entries: Entry[], told?: Entry): Message[] {
  const moved = entries.filter(({ size }) => size).sort((a, b) => Number(b.size) - Number(a.size));
  const movers = [moved[0], moved.at(-1)].flatMap((entry, end) =>
    entry?.move && entry !== told && entry.move.sign === (end === 0 ? 1 : -1)
      ? { who: entry.who, move: entry.move }
      : [],
  );
  return movers.length > 0 ? [msg("says-movers", { movers })] : [];
}

/** For groups with a column of their changes. */
export function describeChanges(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  change: ComputedColumn,
): Message[] {
  const sizes = cellsIn(shape, change);
  const entries = shape.rows.map((row, at) => ({
    who: keyWording(shape.columns, keys, row),
    move: askedMove(shape, column, row),
    size: Number(sizes[at]),
  }));
  return describeMovers(entries).map((movers) =>
    msg("says-compared", {
      movers,
      yearly: !!change.derived?.startsWith("yoy"),
      part: entries.some(({ move }) => move?.part),
    }),
  );
}

/** Several series over time: which led in the last whole period, and which moved most. */
export function describeSeries(
  shape: Shape,
  keys: ComputedColumn[],
  column: ComputedColumn,
  telling: Telling,
): Message[] {
  const { columns } = shape;
  const [time, series] = [keys.find(isTime), keys.filter((key) => !isTime(key))];
  if (!time) return [];
  const { whole } = periodsOf(shape, time, column);
  const [last, base, at] = [whole.at(-1), baseOf(whole, time), columns.indexOf(column)];
  const rowsIn = (period?: Cell): Cell[][] =>
    shape.rows.filter((row) => row[columns.indexOf(time)] === period && row[at] !== null);
  const nameOf = (row: Cell[]): string => JSON.stringify(series.map((key) => row[columns.indexOf(key)]));
  const before = new Map(rowsIn(base?.period).map((row) => [nameOf(row), Number(row[at])]));
  const asked = columns.findIndex(({ measure, derived }) => measure === column.measure && comparesPeriods(derived));
  const entries = rowsIn(last)
    .map((row) => {
      const [from, value] = [before.get(nameOf(row)), Number(row[at])];
      const found = from === undefined ? undefined : { ...moveBetween(from, value, column), since: base?.since };
      const move = asked < 0 ? found : askedMove(shape, column, row);
      const size = asked < 0 ? move && sizeOf(move) : Number(row[asked]);
      return { who: keyWording(columns, series, row), value, move, size };
    })
    .sort((a, b) => b.value - a.value);
  const [leader, next] = entries;
  if (!leader || last === undefined) return [];
  const [when, topic] = [periodSaid(shape, time, last, telling), topicOf(column)];
  if (!next || next.value === leader.value)
    return describeExtremes({ ...shape, rows: rowsIn(last) }, series, column, {
      ...telling,
      setting: { ...telling.setting, when, day: isDaily(time) },
    });
  const led = { who: leader.who, last: { when, value: briefWording(leader.value, column) }, move: leader.move };
  return [
    msg("says-led", { ...topic, ...led, days: isDaily(time), setting: settingFor(topic, timeless(telling)) }),
    ...describeMovers(entries, leader),
  ];
}
