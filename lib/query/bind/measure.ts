import { appError, badInput } from "@/lib/base/errors";
import type { DatasetSchema, NumberFormat } from "@/lib/datasets/dataset";
import type { Meanings } from "@/lib/datasets/meanings";
import { dividesByPeriods, isAggregate, isDivisible, MEASURES, takesType } from "@/lib/plan/functions";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric, isTemporal, namesSumOfMoney } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Things } from "@/lib/present/things";
import type { ComputedColumn } from "@/lib/results/result";
import {
  allOf,
  call,
  countRows,
  type Expr,
  isAggregateCall,
  nodesOf,
  notBlank,
  onlyIf,
  rewrite,
} from "@/lib/tree/expr";
import { periodOf } from "@/lib/tree/time";
import { aggregateOf, requireOnce } from "./aggregate";
import { withCalculated } from "./bind-scope";
import { type Field, requireNumber, requireTime } from "./field";
import { type BoundFilter, bindFilter, readBy } from "./filter";
import { bindCalculated, type GroupNames } from "./formula";
import { named } from "./names";
import { fieldOf, type Scope } from "./scope";
import { thingsIn } from "./things";

/** A measure that fits the schema. For a metric, `measure` is what it stands for and `asked` is its name. */
export type BoundMeasure = {
  asked: Measure;
  measure: Measure;
  field?: Field;
  per?: Field;
  formula?: Field;
  /** Where several tables stand side by side: keeps each aggregate to the rows of its own. */
  apart?(value: Expr): Expr;
  filters: BoundFilter[];
  /** What the rows are that it counts. */
  things?: Things;
};

const PERCENT: NumberFormat = { style: "percent" };
const NO_GROUPS: GroupNames = { has: () => false, find: () => undefined };

/** Whether an expression over aggregates is made of sums and counts, added or multiplied by a constant. */
function addsUp(expr: Expr): boolean {
  if (expr.kind !== "call" || expr.over) return false;
  if (isAggregateCall(expr)) return ["sum", "count", "count_rows", "count_if"].includes(expr.fn);
  const [a, b] = expr.args.map(addsUp);
  if (expr.fn === "multiply" || expr.fn === "divide") return a === true && expr.args[1]?.kind === "literal";
  return expr.fn === "exact" ? a === true : (expr.fn === "add" || expr.fn === "subtract") && !!a && !!b;
}

/** Whether the parts add up to the whole. */
export function isAdditive({ measure: { fn }, per, formula }: BoundMeasure): boolean {
  return formula ? addsUp(formula) : !per && isAggregate(fn) && MEASURES[fn].additive === true;
}

export function findMetric({ meanings }: DatasetSchema, name = ""): Meanings["metrics"][number] {
  const [metric] = named(meanings.metrics, name, (known) => known.name);
  if (metric) return metric;
  throw badInput(msg("no-such-metric", { name, known: meanings.metrics.map((known) => known.name) }));
}

/** The columns that a measure reads. */
export function readByMeasure({ field, per, formula, filters }: BoundMeasure): Expr[] {
  return [...[field, per, formula].filter((one) => one !== undefined), ...readBy(filters)];
}

function bindFormula(scope: Scope, measure: Measure, groups: GroupNames): BoundMeasure {
  const { formula: text, format, as, per, filters = [] } = measure;
  if (!text) throw badInput(msg("measure-needs", { fn: "formula", argument: "formula" }));
  if (per) throw badInput(msg("op-takes-no-such", { op: "formula", argument: "per" }));
  const formula = bindCalculated(scope, { name: as ?? text, formula: text, format }, groups);
  return { asked: measure, measure, formula, filters: filters.map((filter) => bindFilter(scope, filter)) };
}

function bindAggregate(scope: Scope, asked: Measure, groups: GroupNames): BoundMeasure {
  if (asked.fn === "formula") return bindFormula(scope, asked, groups);
  if (asked.formula) throw badInput(msg("op-takes-no-such", { op: asked.fn, argument: "formula" }));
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
  if (per && !isDivisible(fn)) {
    throw badInput(msg("op-takes-no-such", { op: fn, argument: "per" }));
  }
  const field = countsRows ? undefined : fieldOf(scope, String(column));
  const divisor = per ? fieldOf(scope, per) : undefined;
  const summed = divisor && perFn === "sum" ? requireNumber(divisor, "per") : undefined;
  if (isTimeGrain(perFn)) {
    if (!divisor) throw badInput(msg("measure-needs", { fn: perFn, argument: "per" }));
    if (!dividesByPeriods(fn)) throw badInput(msg("op-takes-no-such", { op: fn, argument: perFn }));
    requireTime(divisor, perFn);
  }
  if (field && isAggregate(fn) && !takesType(fn, field.type)) requireNumber(field, fn);
  if (field) requireOnce(scope, fn, field);
  if (summed) requireOnce(scope, "sum", summed);
  return { asked, measure, field, per: divisor, filters, things: countsRows ? thingsIn(scope) : undefined };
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
    // Neither sees the other's calculated columns.
    const own = withCalculated({ ...scope, computed: [] }, calculated);
    const bound = bindAggregate(
      own,
      { ...measure, show: asked.show, window: asked.window, as: asked.as ?? name },
      NO_GROUPS,
    );
    return { ...bound, asked: { ...asked, column: name }, filters: [...bound.filters, ...added] };
  } catch (cause) {
    // The cause may quote a value of the metric's filters, which the model is not to see.
    throw appError(400, msg("metric-broken", { name }), { cause });
  }
}

export function bindMeasure(scope: Scope, asked: Measure, groups = NO_GROUPS): BoundMeasure {
  return asked.fn === "metric" ? bindMetric(scope, asked) : bindAggregate(scope, asked, groups);
}

export function narrowed(formula: Expr, condition?: Expr): Expr {
  return rewrite(formula, (part) => {
    if (!condition || part.kind !== "call" || !isAggregateCall(part)) return undefined;
    const [value, ...others] = part.args;
    return value ? { ...part, args: [onlyIf(condition, value), ...others] } : countRows(condition);
  });
}

/** What is above the line: the measure's aggregate of the rows that pass `condition`. */
export function amountOf({ measure: { fn, p }, field, formula }: BoundMeasure, condition?: Expr): Expr {
  if (formula) return narrowed(formula, condition);
  return field && isAggregate(fn) ? aggregateOf(fn, field, condition, p) : countRows(condition);
}

/** The measure as an expression over a group's rows. `condition` is the test of its own filters. */
export function measureValue(bound: BoundMeasure, condition?: Expr): Expr {
  if (bound.apart) return bound.apart(measureValue({ ...bound, apart: undefined }, condition));
  const { measure, per } = bound;
  const { fn, perFn = "sum" } = measure;
  if (fn === "rate") return { ...call("divide", amountOf(bound, condition), countRows()), format: PERCENT };
  if (!per) return amountOf(bound, condition);
  // A row with no customer or no date belongs to none of those that are counted below the line.
  const amount = amountOf(bound, allOf([condition, perFn === "sum" ? undefined : notBlank(per)]));
  const divisor = isTimeGrain(perFn)
    ? aggregateOf("count_distinct", periodOf(per, perFn), condition)
    : aggregateOf(perFn, per, condition);
  // Money over money is a margin; money over units is a price.
  const alike = amount.format
    ? amount.format.style === divisor.format?.style
    : perFn === "sum" && measure.fn === "sum" && [bound.field, per].every((one) => one && namesSumOfMoney(one.name));
  const format = alike ? PERCENT : amount.format;
  return { ...call("divide", amount, divisor), format };
}

export function measureName({ measure: { fn, p, as, perFn }, field, per, formula, filters }: BoundMeasure): string {
  if (as ?? formula) return as ?? "value";
  const subject = field ?? (fn === "rate" ? filters[0]?.field : undefined);
  const divisor = isTimeGrain(perFn) ? perFn : per?.name;
  return [fn === "percentile" ? `p${p}` : fn, subject?.name, divisor && `per_${divisor}`].filter(Boolean).join("_");
}

/** The yes/no column whose yeses a rate counts, which then names it: "Attrition rate". */
function flagOf([only, another]: BoundFilter[]): string | undefined {
  const yes = only?.filter.op === "eq" && /^(true|yes|y|是)$/i.test(String(only.filter.value));
  return yes && !another ? only.field.name : undefined;
}

function labelOf({ measure, field, per, filters, things }: BoundMeasure, where?: Message): Message {
  const { fn, p, perFn, as = measure.formula } = measure;
  if (as) return msg("verbatim", { text: as });
  const flag = fn === "rate" ? flagOf(filters) : undefined;
  return msg("measure-label", {
    fn,
    p,
    column: field?.name,
    per: per?.name,
    perFn,
    where,
    flag,
    things,
    time: field && isTemporal(field),
  });
}

/** The measure's column of a result. `where` words its own filters. */
export function measureColumnOf(bound: BoundMeasure, where?: Message): ComputedColumn & { label: Message } {
  const { measure, field, per, formula } = bound;
  const { type, format } = measureValue(bound);
  const divides = formula && nodesOf(formula).some((node) => node.kind === "call" && node.fn === "divide");
  const ofFormula = isAdditive(bound) ? "sum" : divides && isNumeric({ type }) ? "ratio" : "formula";
  return {
    name: measureName(bound),
    type,
    format: measure.format === "percent" ? PERCENT : format,
    source: field && (field.style?.source ?? field.origin?.column ?? field.name),
    fn: formula ? ofFormula : per ? "ratio" : measure.fn,
    label: labelOf(bound, where),
  };
}
