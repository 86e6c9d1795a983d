import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { unfinishedPeriodNotes } from "@/lib/query/filters/coverage";
import { addPeriods, cellOfTime, DAY, type TimeGrain, timeOf } from "@/lib/query/filters/periods";
import { grainSql } from "@/lib/query/grouping/group-keys";
import type { Field } from "@/lib/query/scope/field";
import { figure } from "./present";
import { notBlank, type Study } from "./study";

/** `start` is the period's first moment. `before` and `after` are the shares of it that lie outside its rows. */
export type Point = { start: number; value: number | null; rows: number; before: number; after: number };

const MOST_PERIODS = 800;
/** An end period is partial if its rows fall short of its edge by this much more than its neighbours' do. */
const SHORTFALL = 0.1;
const NEIGHBOURS = 6;
/** A month that lacks only its last day is better kept, with a warning, than lost. */
const NEARLY_WHOLE = 0.04;

export function periodName(start: number, grain: TimeGrain): Message {
  return figure(cellOfTime(start), { type: "datetime", grain });
}

async function pointsOf(study: Study, time: Field, grain: TimeGrain, aggregate: string): Promise<Point[]> {
  const key = isTemporal(time) ? grainSql(time.sql, grain, study.scope.dialect) : time.sql;
  const rows = await study.ask(
    `select ${key}, min(${time.sql}), max(${time.sql}), ${aggregate}, count(*)\n${study.population.source(notBlank(time))}\ngroup by 1\norder by 1 desc\nlimit ${MOST_PERIODS}`,
  );
  return rows.reverse().map((row) => {
    const [start = 0, first = 0, last = 0] = row
      .slice(0, 3)
      .map((cell) => timeOf(isTemporal(time) ? String(cell) : `${String(cell).padStart(4, "0")}-01-01`));
    const length = addPeriods(start, grain, 1) - start;
    const value = row[3] === null ? null : Number(row[3]);
    return { start, value, rows: Number(row[4]), before: (first - start) / length, after: 1 - (last - start) / length };
  });
}

function fallsShort([edge, ...neighbours]: number[]): boolean {
  return edge !== undefined && neighbours.length > 0 && edge > Math.max(...neighbours.slice(0, NEIGHBOURS)) + SHORTFALL;
}

/** An aggregate in each of the latest whole periods that have rows. A partial period at either end would fake a fall. */
export async function wholePeriods(
  study: Study,
  time: Field,
  grain: TimeGrain,
  aggregate: string,
): Promise<{ points: Point[]; notes: Message[] }> {
  const all = await pointsOf(study, time, grain, aggregate);
  const [first, last] = [all[0], all.at(-1)];
  if (!first || !last) return { points: [], notes: [] };
  const { clauses, defaults } = study.population;
  const mayBeCut = [...clauses, ...defaults].flat().some(({ field }) => field.sql === time.sql) || grain === "day";
  const warnings = await unfinishedPeriodNotes(time, grain, last.start, study.context);
  // `after` counts from the start of the last day that has rows.
  const missing = last.after - DAY / (addPeriods(last.start, grain, 1) - last.start);
  const unfinished =
    (warnings.length > 0 && missing > NEARLY_WHOLE) ||
    (mayBeCut && fallsShort(all.map(({ after }) => after).reverse()));
  const partial = [...(fallsShort(all.map(({ before }) => before)) ? [first] : []), ...(unfinished ? [last] : [])];
  const oldest = addPeriods(last.start, grain, 1 - MOST_PERIODS);
  return {
    points: all.filter((point) => !partial.includes(point) && point.start >= oldest),
    notes: [
      ...partial.map(({ start }) => msg("stat-partial-period", { period: periodName(start, grain) })),
      ...(unfinished ? [] : warnings),
    ],
  };
}
