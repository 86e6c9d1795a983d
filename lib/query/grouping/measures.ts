import { appError, badInput } from "@/lib/base/errors";
import type { DatasetSchema, NumberFormat } from "@/lib/datasets/dataset";
import type { Meanings } from "@/lib/datasets/meanings";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import { isTemporal, namesIdentifier, namesYear } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { type BoundFilter, bindFilter } from "../filters/bind-filter";
import type { Population } from "../filters/population";
import { clausesSql, clausesWording, filtersAsRead, resolveFilters } from "../filters/resolve-filters";
import { type Field, requireNumber, requireTime } from "../scope/field";
import { named } from "../scope/names";
import type { Scope } from "../scope/scope";
import { aggregateSql, countSql, requireOnce } from "./aggregates";
import { divisorSql, partialPeriodNotes } from "./divisor";

/** A measure that fits the schema. For a metric, `measure` is what it stands for and `asked` is its name. */
export type BoundMeasure = { asked: Measure; measure: Measure; field?: Field; per?: Field; filters: BoundFilter[] };

export type ResolvedMeasure = BoundMeasure & {
  sql: string;
  column: ComputedColumn & { label: Message };
  /** The test of the measure's own filters, if it has any. */
  condition?: string;
  /** The aggregate without those filters. */
  unfiltered: string;
  notes: Message[];
};

const PERCENT: NumberFormat = { style: "percent" };

/** Whether the parts add up to the whole. */
export function isAdditive({ measure, per }: BoundMeasure): boolean {
  return !per && (measure.fn === "count" || measure.fn === "sum");
}

export function findMetric({ meanings }: DatasetSchema, name = ""): Meanings["metrics"][number] {
  const [metric] = named(meanings.metrics, name, (known) => known.name);
  if (metric) return metric;
  throw badInput(msg("no-such-metric", { name, known: meanings.metrics.map((known) => known.name) }));
}

function bindAggregate(scope: Scope, asked: Measure): BoundMeasure {
  let measure = asked;
  const { fn, per, p, perFn = "sum" } = measure;
  const column = measure.column === "*" ? undefined : measure.column;
  if (fn === "rate" && !measure.filters?.length) {
    if (!column) throw badInput(msg("rate-needs-filters"));
    measure = { ...measure, filters: [{ column, op: "eq", value: true }] };
  }
  const filters = (measure.filters ?? []).map((filter) => bindFilter(scope, filter));
  const countsRows = fn === "rate" || (fn === "count" && !column);
  if (!countsRows && !column) throw badInput(msg("measure-needs", { fn, argument: "column" }));
  if (fn === "percentile" && p === undefined) throw badInput(msg("measure-needs", { fn, argument: "p" }));
  // Far more often 0.9 is meant as the 90th than as a percentile below the first.
  if (fn === "percentile" && p && p < 1) throw badInput(msg("percentile-as-fraction", { p }));
  if (per && !["sum", "count", "count_distinct"].includes(fn)) {
    throw badInput(msg("op-takes-no-such", { op: fn, argument: "per" }));
  }
  const field = countsRows ? undefined : scope.field(String(column));
  const divisor = per ? scope.field(per) : undefined;
  const summed = divisor && perFn === "sum" ? requireNumber(divisor, "per") : undefined;
  if (isTimeGrain(perFn)) {
    if (!divisor) throw badInput(msg("measure-needs", { fn: perFn, argument: "per" }));
    // Those of a whole year, over twelve, are not those of an average month.
    if (fn === "count_distinct") throw badInput(msg("op-takes-no-such", { op: fn, argument: perFn }));
    requireTime(divisor, perFn);
  }
  const anyType =
    ["count", "count_distinct", "min", "max"].includes(fn) || (fn === "range" && field && isTemporal(field));
  if (field && !anyType && field.type !== "boolean") requireNumber(field, fn);
  if (field) requireOnce(scope, fn, field);
  if (summed) requireOnce(scope, "sum", summed);
  return { asked, measure, field, per: divisor, filters };
}

function bindMetric(scope: Scope, asked: Measure): BoundMeasure {
  const { name, table, measure, calculated } = findMetric(scope.schema, asked.column);
  if (table !== scope.table.name) throw badInput(msg("metric-of-other-table", { name, table }));
  // On a rate they would narrow only what is counted, not what it is a share of.
  if (measure.fn === "rate" && asked.filters?.length)
    throw badInput(msg("op-takes-no-such", { op: name, argument: "filters" }));
  // Numbered apart, so that they are never alternatives to the metric's own filters.
  const added = (asked.filters ?? []).map((filter) =>
    bindFilter(scope, { ...filter, or: filter.or === undefined ? undefined : filter.or + 0.5 }),
  );
  try {
    scope.calculate(calculated);
    const bound = bindAggregate(scope, { ...measure, show: asked.show, window: asked.window, as: asked.as ?? name });
    return { ...bound, asked: { ...asked, column: name }, filters: [...bound.filters, ...added] };
  } catch (cause) {
    // The cause may quote a value of the metric's filters, which the model is not to see.
    throw appError(400, msg("metric-broken", { name }), { cause });
  }
}

export function bindMeasure(scope: Scope, asked: Measure): BoundMeasure {
  return asked.fn === "metric" ? bindMetric(scope, asked) : bindAggregate(scope, asked);
}

export function measureType({
  measure: { fn, perFn = "sum" },
  field,
  per,
}: BoundMeasure): Pick<ComputedColumn, "type" | "format"> {
  if (fn === "rate") return { type: "number", format: PERCENT };
  const counts = !field || fn === "count" || fn === "count_distinct";
  if (per) {
    const format = counts ? undefined : field.format;
    // Money over money is a margin; money over units is a price.
    return {
      type: "number",
      format: format && perFn === "sum" && format.style === per.format?.style ? PERCENT : format,
    };
  }
  if (counts || (fn === "range" && isTemporal(field))) return { type: "integer" };
  const keepsType = ["sum", "min", "max", "range"].includes(fn);
  if (field.type === "boolean") return keepsType ? { type: "integer" } : { type: "number", format: PERCENT };
  return { type: keepsType ? field.type : "number", format: field.format };
}

export function measureName({ measure: { fn, p, as, perFn }, field, per, filters }: BoundMeasure): string {
  const subject = field ?? (fn === "rate" ? filters[0]?.field : undefined);
  const divisor = isTimeGrain(perFn) ? perFn : per?.name;
  return (
    as ?? [fn === "percentile" ? `p${p}` : fn, subject?.name, divisor && `per_${divisor}`].filter(Boolean).join("_")
  );
}

function warnings({ measure: { fn }, field, per }: BoundMeasure, { dialect }: Scope): Message[] {
  if ((fn === "median" || fn === "percentile") && dialect.approximatePercentile) return [msg("percentile-approximate")];
  if (!field || per || (fn !== "sum" && fn !== "avg")) return [];
  if (field.type === "integer" && (namesIdentifier(field.name) || (fn === "sum" && namesYear(field.name)))) {
    return [msg("sum-of-identifiers", { column: field.name })];
  }
  const percentages = field.format?.style === "percent" || /%|percent|\bpct\b|_pct$|率$|占比|百分比/i.test(field.name);
  return fn === "sum" && percentages ? [msg("sum-of-percentages", { column: field.name })] : [];
}

/** The yes/no column whose yeses a rate counts, which then names it: "Attrition rate". */
function flagOf([only, another]: BoundFilter[]): string | undefined {
  const yes = only?.filter.op === "eq" && /^(true|yes|y|是)$/i.test(String(only.filter.value));
  return yes && !another ? only.field.name : undefined;
}

export async function resolveMeasure(
  scope: Scope,
  bound: BoundMeasure,
  population: Population,
  context: RunContext,
): Promise<ResolvedMeasure> {
  const { measure, field, per, asked } = bound;
  const { fn, p, perFn = "sum" } = measure;
  const { dialect } = scope;
  const clauses = await resolveFilters(bound.filters, context, () => population.source());
  const condition = clausesSql(scope, clauses, context).join(" and ") || undefined;
  const aggregate = (test?: string): string => (field ? aggregateSql(measure, field, dialect, test) : countSql(test));
  // A row with no customer or no date belongs to none of those that are counted below the line.
  const assigned = per && perFn !== "sum" ? `${per.sql} is not null` : undefined;
  let sql = aggregate([condition, assigned].filter(Boolean).join(" and "));
  const divisor = per ? divisorSql(per, perFn, dialect, condition) : fn === "rate" && countSql(undefined);
  if (divisor) sql = `${dialect.real(sql)} / nullif(${divisor}, 0)`;
  const where = condition ? clausesWording(clauses) : undefined;
  const label = measure.as
    ? msg("verbatim", { text: measure.as })
    : msg("measure-label", {
        fn,
        p,
        column: field?.name,
        per: per?.name,
        perFn: measure.perFn,
        where,
        flag: fn === "rate" ? flagOf(bound.filters) : undefined,
        time: field && isTemporal(field),
      });
  const filters = condition ? filtersAsRead(clauses) : undefined;
  return {
    ...bound,
    asked: asked.fn === "metric" ? asked : { ...asked, column: field?.name, per: per?.name, filters },
    sql,
    condition,
    unfiltered: aggregate(),
    column: {
      name: measureName(bound),
      ...measureType(bound),
      source: field && (field.origin?.column ?? field.name),
      fn: per ? "ratio" : fn,
      label,
    },
    notes: [
      ...clauses.flat().flatMap(({ notes = [] }) => notes),
      ...warnings(bound, scope),
      ...(await partialPeriodNotes(bound, population, context)),
    ],
  };
}
