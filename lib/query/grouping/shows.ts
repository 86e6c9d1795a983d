import { badInput } from "@/lib/base/errors";
import { quoteName } from "@/lib/engines/sql-text";
import { intervalSql, isTimeGrain, type Step } from "@/lib/plan/periods";
import type { Show } from "@/lib/plan/plan";
import { isNumeric, isTemporal, namesPartOfYear, namesYear } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { comparesPeriods, isTime } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import type { BoundPlan } from "../bind-plan";
import { orderSql, termOf } from "../run/selection";
import type { Field } from "../scope/field";
import { roundedSql } from "./aggregates";
import type { BoundGroup, Output } from "./groups";
import { type BoundMeasure, isAdditive, measureType, type ResolvedMeasure } from "./measures";

/** The group that a measure is followed along, and the distance between its neighbours. */
export type Axis = { index: number; field: Field; step: Step };

const USUAL_WINDOW = 3;

export function axisOf({ groups }: BoundPlan): Axis | undefined {
  const axes = groups.flatMap(({ field, group }, index): Axis[] => {
    if (isTimeGrain(group.grain)) return [{ index, field, step: { grain: group.grain, count: 1 } }];
    if (group.grain || group.bins || group.binWidth) return [];
    if (field.type === "date") return [{ index, field, step: { grain: "day", count: 1 } }];
    return field.type === "integer" ? [{ index, field, step: { grain: "year", count: 1 } }] : [];
  });
  const finest = (grain: Step["grain"]): Axis | undefined =>
    axes.find(({ field, step }) => isTemporal(field) && step.grain === grain);
  const time = (["hour", "day", "week", "month", "quarter", "year"] as const).map(finest).find(Boolean);
  return time ?? axes.find(({ field }) => namesYear(field.name));
}

/** Whether the period before is certain. Bare dates may be a month apart, and years may be split by a month's number. */
function hasNeighbours({ groups }: BoundPlan, { index, field }: Axis): boolean {
  const subdivides = (other: BoundGroup): boolean =>
    other.group.grain
      ? other.field.sql === field.sql && !isTimeGrain(other.group.grain)
      : !isTemporal(field) && namesPartOfYear(other.field.name);
  return (groups[index]?.group.grain !== undefined || !isTemporal(field)) && !groups.some(subdivides);
}

export function checkShow(bound: BoundPlan, measure: BoundMeasure): void {
  const { show } = measure.measure;
  if (!show) return;
  const { type } = measureType(measure);
  if (!isNumeric({ type }))
    throw badInput(msg("needs-number-column", { use: show, column: measure.field?.name ?? "", type }));
  if (show === "share" || show === "running_total") {
    if (!isAdditive(measure)) throw badInput(msg("show-needs-additive", { show }));
    if (show === "share" || bound.groups.length > 0) return;
  }
  const period = bound.scope.filters.some(({ field }) => isTime(field));
  const axis = axisOf(bound);
  const followed = axis
    ? show === "running_total" || show.startsWith("yoy") || hasNeighbours(bound, axis)
    : period && comparesPeriods(show);
  if (!followed) throw badInput(msg("show-needs-time", { show }));
}

export function stepSql(field: Field, step: Step): string {
  return isTemporal(field) ? intervalSql(step) : String(step.count);
}

export function shownColumn({ measure, column }: ResolvedMeasure, show: Show): ComputedColumn {
  const window = show === "moving_avg" ? (measure.window ?? USUAL_WINDOW) : undefined;
  const label = msg("show-label", { show, of: column.label, window });
  const shown = { ...column, name: `${show}_${column.name}`, label, fn: show, derived: show };
  if (show === "share" || show.endsWith("_pct")) return { ...shown, type: "number", format: { style: "percent" } };
  return show === "moving_avg" ? { ...shown, type: "number" } : shown;
}

/** The SQL of a shown column. `value` is the measure, and `base` what it is compared with, where the rows don't say. */
export function showSql(
  bound: BoundPlan,
  measure: ResolvedMeasure,
  keys: Output[],
  value: string,
  base?: string,
): string {
  const { dialect } = bound.scope;
  const { show, fn, window = USUAL_WINDOW } = measure.measure;
  const exact = !measure.per && ["sum", "min", "max", "range"].includes(fn);
  const rounded = (sql: string): string => (exact && measure.field ? roundedSql(sql, measure.field, dialect) : sql);
  if (show === "share") return `${dialect.real(value)} / nullif(${base ?? `sum(${value}) over ()`}, 0)`;
  if (show === "change" || show === "yoy") return rounded(`${value} - ${base}`);
  if (comparesPeriods(show)) return `${dialect.real(`(${value} - ${base})`)} / nullif(abs(${base}), 0)`;

  const axis = axisOf(bound);
  const along = axis && keys[axis.index];
  if (!axis || !along) {
    const byKey = keys.map((key) => termOf(key, dialect));
    const sorted = bound.sort.flatMap(({ by, index, desc }) =>
      by === "key" ? { sql: byKey[index]?.sql ?? value, desc } : { sql: value, desc },
    );
    const largestFirst = sorted.length === 0 && keys[0]?.column.type === "text" ? [{ sql: value, desc: true }] : [];
    return rounded(
      `sum(${value}) over (order by ${orderSql([...sorted, ...largestFirst, ...byKey])} rows unbounded preceding)`,
    );
  }
  // A coarser period of the same column restarts a running total (year to date), but not an average.
  const apart = keys.filter(
    (key, at) => key !== along && (show === "running_total" || bound.groups[at]?.field.sql !== axis.field.sql),
  );
  const partition = apart.length > 0 ? `partition by ${apart.map(({ sql }) => sql).join(", ")}` : "";
  const over = `${partition} order by ${along.sql}`.trim();
  if (show === "running_total") return rounded(`sum(${value}) over (${over} rows unbounded preceding)`);
  const reach = stepSql(axis.field, { ...axis.step, count: window - 1 });
  const full = `${along.sql} - ${reach} >= min(${along.sql}) over (${partition})`;
  return `case when ${full} then avg(${dialect.real(value)}) over (${over} range between ${reach} preceding and current row) end`;
}

export function qualified(table: string, { column }: Output): Output {
  return { column, sql: `${table}.${quoteName(column.name)}` };
}
