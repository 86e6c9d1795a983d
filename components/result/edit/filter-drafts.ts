import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { valuesOf } from "@/lib/present/plan-edits";
import type { Filter } from "@/lib/query/plan";
import type { Scalar, ScopeColumn } from "./scope";

type Op = Filter["op"];

export const COMPARISON_OPS = ["gt", "gte", "lt", "lte", "eq", "ne"] as const;
const BLANK_OPS: Op[] = ["blank", "not_blank"];
const LIST_OPS: Partial<Record<Op, Op>> = { eq: "in", ne: "not_in" };

export function isComparison(op: Op): boolean {
  return COMPARISON_OPS.some((known) => known === op);
}

function usualOps(column: ScopeColumn, part: Filter["part"]): Op[] {
  if (part) return ["eq", "ne"];
  if (isTemporal(column)) return ["period", "between", "gte", "lte", "gt", "lt", "ne"];
  if (isNumeric(column)) return [...COMPARISON_OPS, "between", "in", "not_in"];
  return column.type === "boolean"
    ? ["eq", "ne"]
    : ["eq", "ne", "contains", "not_contains", "starts_with", "ends_with"];
}

export function opsFor(column: ScopeColumn, { op, part, key }: Filter): Op[] {
  if (key?.grain || key?.binWidth) return [...new Set<Op>(["eq", "ne", op, ...BLANK_OPS])];
  return [...new Set([...usualOps(column, part), op, ...BLANK_OPS])];
}

export function newFilter(column: ScopeColumn): Filter {
  if (isTemporal(column)) return { column: column.name, op: "period", value: "latest_month" };
  return { column: column.name, op: isNumeric(column) ? "gt" : "eq" };
}

/** Picking a second value turns "is" into "is one of". */
export function withValues({ value: _one, values: _many, ...filter }: Filter, values: Scalar[]): Filter {
  const op = (values.length > 1 && LIST_OPS[filter.op]) || filter.op;
  return ["in", "not_in", "between"].includes(op) ? { ...filter, op, values } : { ...filter, op, value: values[0] };
}

/** Keeps as much of the operand as the new condition can use. */
export function withOp(filter: Filter, op: Op): Filter {
  const { column, or, part, key, narrows, aggregate, otherColumn, result } = filter;
  if (BLANK_OPS.includes(op)) return { column, op, or };
  const listed = ["eq", "ne", "in", "not_in"].includes(op);
  if ((aggregate || otherColumn || result) && (isComparison(op) || (result && listed))) return { ...filter, op };
  return withValues(
    { column, op, or, part, narrows, key: listed ? key : undefined },
    valuesOf(filter).slice(0, listed ? undefined : 1),
  );
}
