import { badInput } from "@/lib/base/errors";
import type { Step } from "@/lib/plan/periods";
import type { Show } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { isTime } from "@/lib/present/result-roles";
import type { BoundPlan } from "../bind-plan";
import type { Population } from "../filters/population";
import { groupedSource, selectList } from "../run/selection";
import type { Field } from "../scope/field";
import { groupKey } from "./group-keys";
import type { Resolved } from "./grouping";
import type { Output } from "./groups";
import { axisOf, qualified, stepSql } from "./shows";

/** How far a column's dates are moved forward, so that the earlier period's rows land on the period that is shown. */
type Shift = { field: Field; step: Step };

function shiftFor(bound: BoundPlan, population: Population, show: Show): Shift {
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

function moved(time: Pick<Field, "sql" | "type">, { field, step }: Shift): string {
  const later = `(${time.sql} + ${stepSql(field, step)})`;
  return time.type === "date" && step.grain !== "hour" ? `cast(${later} as date)` : later;
}

/** Blanks have no earlier period. A year after February 29 is the 28th, which has a day of its own to compare with. */
function movable(time: string, keys: Output[], { step }: Shift): string[] {
  const daily = keys.some(({ column }) => isTemporal(column) && ["day", "hour", undefined].includes(column.grain));
  const leapDay = `not (extract(month from ${time}) = 2 and extract(day from ${time}) = 29)`;
  return [`${time} is not null`, ...(daily && step.grain === "year" ? [leapDay] : [])];
}

/**
 * The SELECT that gives the earlier period's `measures` under the `keys` of the later one. The filters see the moved
 * dates too, so that a part of a year is compared with the same part of the year before. Where no filter has a say in
 * the dates, the groups that the step `grouped` has made are moved instead, and no row is read twice.
 */
export function earlierSql(
  { bound, population }: Resolved,
  show: Show,
  keys: Output[],
  measures: Output[],
  grouped: string,
): string {
  const shift = shiftFor(bound, population, show);
  const { field } = shift;
  const clauses = [...population.defaults, ...population.clauses];
  const timed = keys.filter((_, at) => bound.groups[at]?.field.sql === field.sql);
  const [only] = timed;
  if (only && timed.length === 1 && axisOf(bound) && !clauses.flat().some((filter) => filter.field.sql === field.sql)) {
    const time = { ...only.column, sql: qualified(grouped, only).sql };
    const outputs = [...keys, ...measures].map((output) =>
      output === only ? { column: only.column, sql: moved(time, shift) } : qualified(grouped, output),
    );
    return `${selectList(outputs)}\nfrom ${grouped}\nwhere ${movable(time.sql, timed, shift).join(" and ")}`;
  }
  const later = { ...field, sql: moved(field, shift) };
  const movedKeys = keys.map((key) =>
    timed.includes(key) ? { ...key, ...groupKey(later, key.column, bound.scope.dialect) } : key,
  );
  const source = population.sourceFor(clauses, movable(field.sql, timed, shift), ({ sql }) =>
    sql === field.sql ? later.sql : sql,
  );
  return `${selectList([...movedKeys, ...measures])}\n${groupedSource(source, movedKeys)}`;
}
