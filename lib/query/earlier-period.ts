import { badInput } from "@/lib/base/errors";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { isTime } from "@/lib/present/result-roles";
import type { BoundPlan } from "./bind-plan";
import type { Field } from "./field";
import { groupKey } from "./group-keys";
import type { Output } from "./groups";
import type { Step } from "./periods";
import type { Show } from "./plan";
import type { Population } from "./population";
import { axisOf, stepSql } from "./shows";

/** How far a column's dates are moved forward, so that the earlier period's rows land on the period that is shown. */
export type Shift = { field: Field; step: Step };

export function shiftFor(bound: BoundPlan, population: Population, show: Show): Shift {
  const filters = [...population.clauses, ...population.defaults].flat();
  const periods = filters.filter(({ field }) => isTime(field));
  const [filtered] = [...periods.filter(({ step }) => step), ...periods];
  const { field, step } = axisOf(bound) ?? filtered ?? {};
  if (field && show.startsWith("yoy")) {
    // 52 weeks back is a Monday too.
    return { field, step: step?.grain === "week" ? { grain: "week", count: 52 } : { grain: "year", count: 1 } };
  }
  if (field && step) return { field, step };
  if (field && !isTemporal(field) && filtered?.filter.op === "eq") return { field, step: { grain: "year", count: 1 } };
  throw badInput(msg("show-needs-time", { show }));
}

/**
 * The keys and source that aggregate the earlier period under the keys of the later one. The filters see the moved
 * dates too, so that a part of a year is compared with the same part of the year before.
 */
export function earlierRows(
  { groups, scope }: BoundPlan,
  population: Population,
  keys: Output[],
  { field, step }: Shift,
): { keys: Output[]; source: string } {
  const later = `(${field.sql} + ${stepSql(field, step)})`;
  const moved = field.type === "date" && step.grain !== "hour" ? `cast(${later} as date)` : later;
  const subject = ({ sql }: Field): string => (sql === field.sql ? moved : sql);
  // A year after February 29 is the 28th, which has a day of its own to compare with.
  const daily = keys.some(
    ({ column }, at) =>
      groups[at]?.field.sql === field.sql && isTemporal(column) && ["day", "hour", undefined].includes(column.grain),
  );
  const leapDay = `not (extract(month from ${field.sql}) = 2 and extract(day from ${field.sql}) = 29)`;
  const conditions = [`${field.sql} is not null`, ...(daily && step.grain === "year" ? [leapDay] : [])];
  return {
    keys: keys.map((key, at) => {
      const own = groups[at]?.field;
      return own?.sql === field.sql ? { ...key, ...groupKey({ ...own, sql: moved }, key.column, scope.dialect) } : key;
    }),
    source: population.sourceFor([...population.defaults, ...population.clauses], conditions, subject),
  };
}
