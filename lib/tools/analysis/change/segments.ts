import type { Cell } from "@/lib/engines/engine";
import { aggregateOf } from "@/lib/query/bind/aggregate";
import type { Field } from "@/lib/query/bind/field";
import type { BoundMeasure } from "@/lib/query/bind/measure";
import type { ResolvedMeasure } from "@/lib/query/resolve/measure";
import { allOf, anyOf, countRows, type Expr } from "@/lib/tree/expr";
import type { Part, Segment } from "../stats/contributions";
import { groupedRows, newSelect, type Select } from "../study/select";
import type { Study } from "../study/study";
import type { Side } from "./period";

export const MOST_SEGMENTS = 100_000;

export type Periods = { time: Field; before: Side; after: Side };
export type KeyedSegment = Segment & { key: Cell; rows: { before: number; after: number } };

/** Medians, extremes and distinct counts are not the sum of anything over segments. */
export function canBeSplit({ measure: { fn, perFn = "sum" }, per }: BoundMeasure): boolean {
  return ["sum", "count", "avg", "rate"].includes(fn) && !(per && perFn !== "sum");
}

function selectPart(select: Select, resolved: ResolvedMeasure, period: Expr): (row: Cell[]) => Part {
  const { measure, field, per, condition } = resolved;
  const counted = allOf([period, condition]);
  const aggregate = (fn: "sum" | "count", of?: Field): Expr => (of ? aggregateOf(fn, of, counted) : countRows(counted));
  const amount = select.number(aggregate(measure.fn === "count" ? "count" : "sum", field));
  const ofRows = measure.fn === "rate" ? countRows(period) : aggregate("count", field);
  const base = select.number(per ? aggregate("sum", per) : ofRows);
  return (row) => ({ amount: amount(row), base: base(row) });
}

/** Both periods of each value of `by`, in one pass. Without `by`, of all rows. */
export async function segmentsOf(
  study: Study,
  measure: ResolvedMeasure,
  periods: Periods,
  by?: Field,
): Promise<KeyedSegment[]> {
  const select = newSelect();
  const side = (period: Expr): { part: (row: Cell[]) => Part; rows: (row: Cell[]) => number } => ({
    part: selectPart(select, measure, period),
    rows: select.number(countRows(period)),
  });
  const [before, after] = [side(periods.before.test), side(periods.after.test)];
  const where = [anyOf([periods.before.test, periods.after.test])];
  const found = await groupedRows(study, { keys: by ? [by] : [], select, where, most: MOST_SEGMENTS });
  return found.map(({ key: [key = null], row }) => ({
    key,
    before: before.part(row),
    after: after.part(row),
    rows: { before: before.rows(row), after: after.rows(row) },
  }));
}
