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

/** Rows of totals as a spreadsheet shows them, with a word in the first cell that is no group's. */
function labelled(row: Cell[], word: string, from: number): Cell[] {
  return row.map((cell, at) => (at === from ? (cell ?? word) : cell));
}

/** A result's rows for a spreadsheet, each group followed by its subtotal; and the last row, of totals. */
export function withTotals(
  result: Result,
  words: { total: string; subtotal: string },
): { rows?: Cell[][]; subtotals: Cell[][]; totals?: Cell[] } {
  const byFirst = new Map(result.subtotals?.map((row) => [row[0], labelled(row, words.subtotal, 1)]));
  const groups = showsSubtotals(result) ? groupBy(result.rows, ([first]) => first) : undefined;
  return {
    rows: groups?.flatMap((group) => [...group, ...[byFirst.get(group[0]?.[0])].filter((row) => row !== undefined)]),
    subtotals: [...byFirst.values()],
    totals: result.totals && labelled(result.totals, words.total, 0),
  };
}
