import { badInput } from "@/lib/base/errors";
import { valuesOf } from "@/lib/plan/edits";
import { type Comparison, isComparison, listOp, OPERATORS } from "@/lib/plan/operators";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { call, type Expr, literal } from "@/lib/tree/expr";
import { scalar, summarise } from "@/lib/tree/rel";
import { cutOf, periodOf } from "@/lib/tree/time";
import { bindEarlierFilter } from "../resolve/earlier-result";
import { categoryCondition, itemCondition, patternCondition } from "../resolve/text";
import { bindTimeFilter, bindYearFilter, fixedTimeCondition } from "../resolve/time";
import { readValues } from "../resolve/values";
import { aggregateOf, requireOnce } from "./aggregate";
import { bindAmong } from "./among";
import { type Condition, compare, plainCondition, type Resolve, type Scalar, valuesWording } from "./condition";
import { type Field, requireNumber, requireTime } from "./field";
import { keyStyle } from "./group";
import { fieldOf, filterField, type Scope } from "./scope";

/** A filter that fits the schema. `filter` spells its names as the dataset does, and `other` is a column it compares with. */
export type BoundFilter = { field: Field; other?: Field; filter: Filter; resolve: Resolve };

const fixed =
  (condition: Condition): Resolve =>
  () =>
    condition;

/** The columns that filters read. */
export function readBy(filters: Pick<BoundFilter, "field" | "other">[]): Expr[] {
  return filters.flatMap(({ field, other }) => (other ? [field, other] : [field]));
}

function comparisonOf({ op }: Filter, argument: string): Comparison {
  if (isComparison(op)) return op;
  throw badInput(msg("op-takes-no-such", { op, argument }));
}

function columnCondition(field: Field, op: Comparison, other: Field): Condition {
  const comparable = [isNumeric, isTemporal].some((is) => is(field) && is(other)) || field.type === other.type;
  if (!comparable) throw badInput(msg("columns-not-comparable", { column: field.name, other: other.name }));
  const values = [msg("verbatim", { text: other.name })];
  return {
    test: compare(field, op, other),
    wording: msg("filter-wording", { column: field.name, op, values, time: isTemporal(field) && op !== "eq" }),
  };
}

function bindAggregate(scope: Scope, field: Field, op: Comparison, fn: NonNullable<Filter["aggregate"]>): Resolve {
  if (fn === "avg" || fn === "median" || field.type === "boolean") requireNumber(field, fn);
  requireOnce(scope, fn, fieldOf(scope, field.name));
  const wording = msg("filter-wording", { column: field.name, op, values: [msg("filter-aggregate", { fn })] });
  return (_, { others }) => ({
    wording,
    test: compare(field, op, scalar(summarise(others(), [], [aggregateOf(fn, field)]))),
  });
}

function blankCondition({ schema }: Scope, field: Field, blank: boolean): Condition {
  // An import stores empty text as a blank; a warehouse or a formula may give both.
  const mayBeEmpty = field.type === "text" && (schema.kind !== "duckdb" || !field.origin);
  const subject = mayBeEmpty ? call("nullif", field, literal("")) : field;
  return {
    test: call(blank ? "is_null" : "not_null", subject),
    wording: valuesWording(field, blank ? "blank" : "not_blank", []),
  };
}

function bindValues(scope: Scope, field: Field, filter: Filter, values: Scalar[]): Resolve {
  const op = values.length > 1 ? listOp(filter.op) : filter.op;
  const { kind, values: takes } = OPERATORS[op];
  if (values.length === 0 || (takes !== "many" && values.length !== (takes === "two" ? 2 : 1))) {
    throw badInput(msg("filter-needs-values", { column: field.name, op }));
  }
  const { name, origin } = field;
  const { separator } = field;
  const items =
    separator && kind === "equality" && values.every((one) => one !== "" && !String(one).includes(separator));
  if (items && origin) {
    const typed = values.map(String);
    if (filter.key) return fixed(itemCondition(field, separator, op, { stored: typed, spellings: typed, notes: [] }));
    return async (context) =>
      itemCondition(field, separator, op, await readValues(context, { ...origin, separator }, typed));
  }
  if (filter.key) {
    // SQL may give its periods as text.
    if (field.type === "text" && field.style?.grain)
      return fixed(plainCondition(field, op, values, { ...field, ...filter.key }));
    const style = keyStyle(field, filter.key);
    if (kind !== "equality") throw badInput(msg("op-takes-no-such", { op, argument: "key" }));
    if (isTemporal(style)) fixedTimeCondition(field, "in", values);
    // A step's column may have been cut already.
    const cut = field.style?.binWidth || field.style?.grain === filter.key.grain ? {} : filter.key;
    const subject = cutOf(field, field.style ? cut : filter.key);
    return fixed(plainCondition({ ...subject, name, type: style.type, format: field.format }, op, values, style));
  }
  if (filter.part) {
    const { part } = filter;
    if (kind !== "equality" && kind !== "order") throw badInput(msg("op-takes-no-such", { op, argument: "part" }));
    return fixed(
      plainCondition({ ...periodOf(requireTime(field, part), part), name }, op, values, {
        type: "integer",
        grain: part,
      }),
    );
  }
  if (kind === "pattern") return (context) => patternCondition(field, op, values.map(String), context);
  if (kind === "period" && field.type === "integer") return bindYearFilter(field, String(values[0]));
  if (kind === "period" || isTemporal(field)) {
    return bindTimeFilter(requireTime(field, op), op, values, scope.schema.meanings.fiscalYearStart);
  }
  if (field.type === "text" && origin && kind === "equality") {
    if (values.length === 1 && values[0] === "") return fixed(blankCondition(scope, field, op === "eq" || op === "in"));
    return (context) => categoryCondition(field, origin, op, values.map(String), context);
  }
  // As text, "9" is more than "10".
  if (field.type === "text" && kind === "order" && values.some((value) => typeof value === "number"))
    requireNumber(field, op);
  return fixed(plainCondition(field, op, values));
}

export function bindFilter(scope: Scope, asked: Filter): BoundFilter {
  const field = filterField(scope, asked.column);
  const { op, otherColumn, aggregate, result } = asked;
  const bound = (resolve: Resolve, other?: Field): BoundFilter => ({
    field,
    other,
    filter: { ...asked, column: field.name },
    resolve,
  });
  if (OPERATORS[op].kind === "blank") return bound(fixed(blankCondition(scope, field, op === "blank")));
  if (asked.among) return bound(...bindAmong(scope, field, asked.among));
  if (result) return bound(bindEarlierFilter(field, asked, result));
  if (otherColumn) {
    const other = fieldOf(scope, otherColumn);
    return bound(fixed(columnCondition(field, comparisonOf(asked, "otherColumn"), other)), other);
  }
  if (aggregate) return bound(bindAggregate(scope, field, comparisonOf(asked, "aggregate"), aggregate));
  return bound(bindValues(scope, field, asked, valuesOf(asked)));
}
