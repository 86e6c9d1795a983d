import { badInput } from "@/lib/base/errors";
import type { Dialect } from "@/lib/engines/dialect";
import type { Measure } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { Field } from "../scope/field";
import type { Scope } from "../scope/scope";

/** Whether an aggregate gives the same answer however often a join repeats a value. */
export function ignoresRepeats(fn: Measure["fn"]): boolean {
  return ["min", "max", "range", "count_distinct"].includes(fn);
}

/** Refuses an aggregate that would take a row of a related table once for each of our rows that points to it. */
export function requireOnce({ table }: Scope, fn: Measure["fn"], field: Field): void {
  if (field.table === table.name || ignoresRepeats(fn)) return;
  throw badInput(msg("join-counts-twice", { fn, column: field.name, one: field.table, many: table.name }));
}

export function fractionOf({ fn, p = 50 }: Pick<Measure, "fn" | "p">): number {
  return fn === "median" ? 0.5 : Number((p / 100).toPrecision(15));
}

export function countSql(condition: string | undefined): string {
  return condition ? `count(*) filter (where ${condition})` : "count(*)";
}

/** An aggregate of the field's values, in the rows that pass `condition` if there is one. Blanks are left out. */
export function aggregateSql(
  { fn, p }: Pick<Measure, "fn" | "p">,
  field: Field,
  dialect: Dialect,
  condition?: string,
): string {
  const own = fn === "sum" || fn === "avg" ? (field.unrounded ?? field.sql) : field.sql;
  const cell = field.type === "boolean" ? `cast(${own} as integer)` : own;
  const value = condition ? `case when ${condition} then ${cell} end` : cell;
  switch (fn) {
    case "count_distinct":
      return `count(distinct ${value})`;
    case "sum":
      return field.type === "number" && field.scale !== undefined
        ? dialect.exactSum(value, field.scale)
        : `sum(${value})`;
    case "avg":
      return `avg(${dialect.real(value)})`;
    case "stddev":
      return `stddev_samp(${dialect.real(value)})`;
    case "median":
    case "percentile":
      return dialect.percentile(value, fractionOf({ fn, p }));
    case "min":
    case "max":
      return `${fn}(${field.type === "text" ? dialect.sortable(value) : value})`;
    case "range": {
      const [min, max] = [`min(${value})`, `max(${value})`];
      return isTemporal(field) ? dialect.daysBetween(min, max) : roundedSql(`${max} - ${min}`, field, dialect);
    }
    default:
      return `count(${value})`;
  }
}

/** A sum or difference of exact amounts, without the noise of binary fractions. */
export function roundedSql(sql: string, { type, scale }: Pick<Field, "type" | "scale">, dialect: Dialect): string {
  if (type !== "number" || scale === undefined) return `(${sql})`;
  return `(round(${dialect.real(`(${sql})`)} * 1e${scale}) / 1e${scale})`;
}
