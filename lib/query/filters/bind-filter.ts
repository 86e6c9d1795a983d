import { badInput } from "@/lib/base/errors";
import { valuesOf } from "@/lib/plan/edits";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { aggregateSql, requireOnce } from "../grouping/aggregates";
import { grainSql, keySql, keyStyle } from "../grouping/group-keys";
import { type Field, requireNumber, requireTime } from "../scope/field";
import type { Scope } from "../scope/scope";
import { type Comparison, compareSql, isComparison, type Resolve, type Scalar, valuesWording } from "./condition";
import { bindEarlierFilter } from "./earlier";
import { plainCondition } from "./plain";
import { categoryCondition, patternCondition } from "./text";
import { bindTimeFilter, bindYearFilter, fixedTimeCondition } from "./time";

/** A filter that fits the schema. `filter` spells its names as the dataset does. */
export type BoundFilter = { field: Field; filter: Filter; resolve: Resolve };

const LIST_OPS = new Map<Filter["op"], Filter["op"]>([
  ["eq", "in"],
  ["ne", "not_in"],
]);
const PATTERN_OPS = ["contains", "not_contains", "starts_with", "ends_with"];
const EQUALITY_OPS = ["eq", "ne", "in", "not_in"];

function comparisonOf({ op }: Filter, argument: string): Comparison {
  if (isComparison(op)) return op;
  throw badInput(msg("op-takes-no-such", { op, argument }));
}

function bindOtherColumn(scope: Scope, field: Field, op: Comparison, name: string): Resolve {
  const other = scope.field(name);
  const comparable = [isNumeric, isTemporal].some((is) => is(field) && is(other)) || field.type === other.type;
  if (!comparable) throw badInput(msg("columns-not-comparable", { column: field.name, other: other.name }));
  const values = [msg("verbatim", { text: other.name })];
  return () => ({
    sql: (subject) => compareSql(subject, op, other.sql),
    wording: msg("filter-wording", { column: field.name, op, values, time: isTemporal(field) && op !== "eq" }),
  });
}

function bindAggregate(scope: Scope, field: Field, op: Comparison, fn: NonNullable<Filter["aggregate"]>): Resolve {
  if (fn === "avg" || fn === "median" || field.type === "boolean") requireNumber(field, fn);
  requireOnce(scope, fn, scope.field(field.name));
  const wording = msg("filter-wording", { column: field.name, op, values: [msg("filter-aggregate", { fn })] });
  return (_, others) => {
    const bound = `(select ${aggregateSql({ fn }, field, scope.dialect)} ${others().replaceAll("\n  and ", " and ")})`;
    return { sql: (subject) => compareSql(subject, op, bound), wording };
  };
}

function bindValues(scope: Scope, field: Field, filter: Filter, values: Scalar[]): Resolve {
  const op = (values.length > 1 && LIST_OPS.get(filter.op)) || filter.op;
  const single = isComparison(op) || op === "period";
  if (values.length === 0 || (single && values.length > 1) || (op === "between" && values.length !== 2)) {
    throw badInput(msg("filter-needs-values", { column: field.name, op }));
  }
  if (filter.key) {
    const style = keyStyle(field, filter.key);
    if (!EQUALITY_OPS.includes(op)) throw badInput(msg("op-takes-no-such", { op, argument: "key" }));
    if (isTemporal(style)) fixedTimeCondition(field, "in", values);
    const cut = (sql: string): string => keySql({ ...field, sql }, style, scope.dialect);
    const condition = plainCondition({ ...field, type: style.type }, op, values, style);
    return () => ({ ...condition, sql: (subject) => condition.sql(cut(subject)) });
  }
  if (filter.part) {
    const { part } = filter;
    requireTime(field, part);
    const condition = plainCondition({ ...field, type: "integer" }, op, values, { type: "integer", grain: part });
    const known = isComparison(op) || ["in", "not_in", "between"].includes(op);
    if (!known) throw badInput(msg("op-takes-no-such", { op, argument: "part" }));
    return () => ({ ...condition, sql: (subject) => condition.sql(grainSql(subject, part, scope.dialect)) });
  }
  if (PATTERN_OPS.includes(op)) return (context) => patternCondition(field, op, values.map(String), context);
  if (op === "period" && field.type === "integer") return bindYearFilter(field, String(values[0]));
  if (op === "period" || isTemporal(field)) return bindTimeFilter(requireTime(field, op), op, values);
  const { origin } = field;
  if (field.type === "text" && origin && EQUALITY_OPS.includes(op)) {
    if (values.length === 1 && values[0] === "") return bindBlank(field, op === "eq" || op === "in");
    return (context) => categoryCondition(field, origin, op, values.map(String), context);
  }
  const ordersText = field.type === "text" && !EQUALITY_OPS.includes(op);
  // As text, "9" is more than "10".
  if (ordersText && values.some((value) => typeof value === "number")) requireNumber(field, op);
  const condition = plainCondition(field, op, values);
  return () => ({
    ...condition,
    sql: (subject) => condition.sql(ordersText ? scope.dialect.sortable(subject) : subject),
  });
}

function bindBlank(field: Field, blank: boolean): Resolve {
  return ({ engine }) => ({
    // An import stores empty text as a blank; a warehouse may hold both.
    sql: (subject) =>
      `${field.type === "text" && engine.kind !== "duckdb" ? `nullif(${subject}, '')` : subject} is ${blank ? "" : "not "}null`,
    wording: valuesWording(field, blank ? "blank" : "not_blank", []),
  });
}

function resolverOf(scope: Scope, field: Field, filter: Filter): Resolve {
  const { op, otherColumn, aggregate, result } = filter;
  if (op === "blank" || op === "not_blank") return bindBlank(field, op === "blank");
  if (result) return bindEarlierFilter(field, filter, result, scope.dialect);
  if (otherColumn) return bindOtherColumn(scope, field, comparisonOf(filter, "otherColumn"), otherColumn);
  if (aggregate) return bindAggregate(scope, field, comparisonOf(filter, "aggregate"), aggregate);
  return bindValues(scope, field, filter, valuesOf(filter));
}

export function bindFilter(scope: Scope, filter: Filter): BoundFilter {
  const field = scope.filterField(filter.column);
  return { field, filter: { ...filter, column: field.name }, resolve: resolverOf(scope, field, filter) };
}
