import { unique } from "@/lib/base/lists";
import { valuesOf } from "@/lib/plan/edits";
import { DAY, periodAround, timeOf } from "@/lib/plan/periods";
import type { Filter, Grain } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import type { Scalar, ScopeColumn } from "./scope";

type Op = Filter["op"];

export const COMPARISON_OPS = ["gt", "gte", "lt", "lte", "eq", "ne"] as const;
const NAME_LENGTHS: Partial<Record<Grain, number>> = { year: 4, month: 7, day: 10, hour: 13 };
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
  if (key?.binWidth) return unique<Op>(["eq", "ne", op, ...BLANK_OPS]);
  return unique([...usualOps(column, part), op, ...BLANK_OPS]);
}

export function newFilter(column: ScopeColumn): Filter {
  if (isTemporal(column)) return { column: column.name, op: "period", value: "latest_month" };
  return { column: column.name, op: isNumeric(column) ? "gt" : "eq" };
}

/** The period that starts at a group's cell, as a user would type it. */
function periodName(cell: string, grain: Grain): string {
  if (grain === "quarter") return `${cell.slice(0, 4)}-Q${Math.ceil(Number(cell.slice(5, 7)) / 3)}`;
  if (grain !== "week") return cell.slice(0, NAME_LENGTHS[grain]);
  // A week belongs to the year of its Thursday.
  const thursday = timeOf(cell) + 3 * DAY;
  const year = periodAround(thursday, "year").start;
  return `${new Date(year).getUTCFullYear()}-W${Math.floor((thursday - year) / (7 * DAY)) + 1}`;
}

/** A clicked period as an ordinary filter on the same rows, since only a group's exact cell would match its key. */
export function editable(filter: Filter): Filter {
  const { key, ...rest } = filter;
  const grain = key?.grain;
  if (!grain) return filter;
  const plain = { ...rest, narrows: true };
  if (grain === "weekday" || grain === "hour_of_day" || grain === "month_of_year") return { ...plain, part: grain };
  if (typeof filter.value !== "string") return plain;
  return { ...plain, op: filter.op === "eq" ? "period" : filter.op, value: periodName(filter.value, grain) };
}

/** Picking a second value turns "is" into "is one of". */
export function withValues({ value: _one, values: _many, ...filter }: Filter, values: Scalar[]): Filter {
  const op = (values.length > 1 && LIST_OPS[filter.op]) || filter.op;
  const width = filter.key?.binWidth;
  // A number typed over a clicked bin means the bin that holds it.
  if (width)
    return { ...filter, value: Number((Math.floor(Number(values[0] ?? 0) / width + 1e-9) * width).toPrecision(15)) };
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
