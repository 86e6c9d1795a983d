import { unique } from "@/lib/base/lists";
import { valuesOf } from "@/lib/plan/edits";
import { isComparison, listOp, OPERATORS, OPS, type Op } from "@/lib/plan/operators";
import { periodName } from "@/lib/plan/periods";
import type { Filter } from "@/lib/plan/plan";
import type { ReachedColumn } from "@/lib/plan/reach";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import type { Scalar } from "./controls";

/** The ops of the kinds that suit a column. One that takes a list is left out where picking a second value gives it. */
export function opsFor(column: ReachedColumn, { op, part, key }: Filter): Op[] {
  const picks = Boolean(part || key?.binWidth) || !(isNumeric(column) || isTemporal(column));
  const dated = !picks && isTemporal(column);
  const suits = (one: Op): boolean => {
    const { kind, values, negative } = OPERATORS[one];
    if (kind === "equality") return dated ? values === "one" && negative === true : values === "one" || !picks;
    return { order: !picks, pattern: column.type === "text", period: dated, blank: true }[kind];
  };
  return unique([...OPS.filter(suits), op]);
}

export function newFilter(column: ReachedColumn): Filter {
  if (isTemporal(column)) return { column: column.name, op: "period", value: "latest_month" };
  return { column: column.name, op: isNumeric(column) ? "gt" : "eq" };
}

/** A clicked period as an ordinary filter on the same rows, since only a group's exact cell would match its key. */
export function editable(filter: Filter): Filter {
  const { key, ...rest } = filter;
  const grain = key?.grain;
  // A fiscal period has no such name.
  if (!grain || key.fiscalStart) return filter;
  const plain = { ...rest, narrows: true };
  if (grain === "weekday" || grain === "hour_of_day" || grain === "month_of_year") return { ...plain, part: grain };
  if (typeof filter.value !== "string") return plain;
  return { ...plain, op: filter.op === "eq" ? "period" : filter.op, value: periodName(filter.value, grain) };
}

/** Picking a second value turns "is" into "is one of". */
export function withValues({ value: _one, values: _many, ...filter }: Filter, values: Scalar[]): Filter {
  const op = values.length > 1 ? listOp(filter.op) : filter.op;
  const width = filter.key?.binWidth;
  // A number typed over a clicked bin means the bin that holds it.
  if (width)
    return { ...filter, value: Number((Math.floor(Number(values[0] ?? 0) / width + 1e-9) * width).toPrecision(15)) };
  const { kind, values: takes } = OPERATORS[op];
  return takes === "two" || (takes === "many" && kind === "equality")
    ? { ...filter, op, values }
    : { ...filter, op, value: values[0] };
}

/** Keeps as much of the operand as the new condition can use. */
export function withOp(filter: Filter, op: Op): Filter {
  const { column, or, part, key, narrows, aggregate, otherColumn, result } = filter;
  if (OPERATORS[op].values === "none") return { column, op, or };
  const listed = OPERATORS[op].kind === "equality";
  if ((aggregate || otherColumn || result) && (isComparison(op) || (result && listed))) return { ...filter, op };
  return withValues(
    { column, op, or, part, narrows, key: listed ? key : undefined },
    valuesOf(filter).slice(0, listed ? undefined : 1),
  );
}
