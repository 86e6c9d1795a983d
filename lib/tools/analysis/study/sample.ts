import { primeFrom } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { rowsOf } from "@/lib/query/run";
import { call, type Expr, windowed } from "@/lib/tree/expr";
import { define, derive, limit, select, sort, where } from "@/lib/tree/rel";
import type { Study } from "./study";

/** About `wanted` evenly spaced rows of the `rows` that meet the conditions, or all of them if they are no more. */
export function sampleRows(
  { scope, population, context }: Study,
  { values, where: conditions = [], rows, wanted }: { values: Expr[]; where?: Expr[]; rows: number; wanted: number },
): Promise<Cell[][]> {
  const step = primeFrom(Math.max(1, Math.ceil(rows / wanted)));
  const place = define(scope.base.position ?? windowed(call("row_number")), "place");
  const picked = where(derive(population.rows(...conditions), [place]), call("eq", call("mod", place.column, step), 0));
  return rowsOf(select(limit(sort(picked, [{ by: place.column }]), 2 * wanted), values), context);
}
