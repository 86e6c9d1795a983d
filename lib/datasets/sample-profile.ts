import type { Cell, ColumnType } from "@/lib/engines/engine";
import { MOST_PROFILED_VALUES, type Profile } from "./dataset";

/** Longer text is cut in the sample, and never offered as a value. */
export const LONGEST_VALUE = 200;

/** The profile of a column of `rowCount` rows, from the cells of its first rows. */
export function sampleProfile(cells: Cell[], type: ColumnType, rowCount: number): Profile {
  const counts = new Map<Exclude<Cell, null>, number>();
  for (const cell of cells) if (cell !== null) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const filled = cells.filter((cell) => cell !== null).length;
  const growth = rowCount / (cells.length || 1);
  // An integer past 2^53 is text.
  const key = (cell: Exclude<Cell, null>): Exclude<Cell, null> => (type === "integer" ? Number(cell) : cell);
  const ordered = [...counts.keys()].sort((a, b) => (key(a) < key(b) ? -1 : 1));
  const values = [...counts]
    .filter(([value]) => String(value).length <= LONGEST_VALUE)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_PROFILED_VALUES)
    .map(([value, count]) => ({ value, count }));
  return {
    blanks: Math.round((cells.length - filled) * growth),
    // Values that seldom repeat go on being new; a category's have mostly been seen.
    distinct: counts.size > filled * 0.9 ? Math.round(counts.size * growth) : counts.size,
    min: ordered[0] ?? null,
    max: ordered.at(-1) ?? null,
    values,
    complete: rowCount === cells.length && values.length === counts.size,
    sampled: true,
  };
}
