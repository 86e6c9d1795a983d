import type { Output } from "@/lib/query/bind/threshold";
import type { Computed } from "@/lib/results/result";
import type { Column } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";

/** A result that can still be built on. `whole` gives every row, in order. */
export type Draft = Omit<Computed, "sql"> & { whole: Rel };

export function outputsOf({ columns, whole }: Pick<Draft, "columns" | "whole">): Output[] {
  return columns.map((column, at) => ({ column, expr: whole.columns[at] as Column }));
}
