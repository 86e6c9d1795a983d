import { groupBy } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import type { Result } from "@/lib/results/result";

function showsSubtotals({ subtotals, rows, rowCount }: Result): boolean {
  return Boolean(subtotals?.length) && rows.length >= rowCount;
}

/** A result's rows, with those of one subtotal together. */
export function inGroups(result: Result): Cell[][] {
  return showsSubtotals(result) ? groupBy(result.rows, ([first]) => first).flat() : result.rows;
}

/** The subtotal that follows a row, where that is the last of its group among `rows`. */
export function subtotalAfter(row: Cell[], rows: Cell[][], result: Result): Cell[] | undefined {
  const isLast = showsSubtotals(result) && rows[rows.indexOf(row) + 1]?.[0] !== row[0];
  return isLast ? result.subtotals?.find(([first]) => first === row[0]) : undefined;
}
