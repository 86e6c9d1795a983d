import type { Cell } from "@/lib/engines/engine";
import { addPeriods, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCompact } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import type { ResultColumn } from "@/lib/results/result";
import type { Slot } from "./plot";

const MOST_FILLED = 2000;

export function hasScale(column: ResultColumn): boolean {
  return isNumeric(column) || isTemporal(column);
}

/** A cell's place on its column's scale. */
export function positionOf(cell: Cell, column: ResultColumn): number {
  if (cell === null) return Number.POSITIVE_INFINITY;
  return isNumeric(column) ? Number(cell) : timeOf(String(cell));
}

/** The period or bin after this one, where the column has steps. */
function nextCell(cell: Cell, column: ResultColumn): Cell {
  const { grain, binWidth } = column;
  if (cell === null || !(grain || binWidth)) return null;
  if (isNumeric(column)) return Number((Number(cell) + (binWidth ?? 1)).toPrecision(14));
  const next = new Date(addPeriods(timeOf(String(cell)), grain as TimeGrain, 1));
  return Number.isNaN(next.getTime()) ? null : next.toISOString().slice(0, String(cell).length);
}

/** The periods or bins that lie between two cells and have no row. */
function missingBetween(from: Cell, to: Cell, column: ResultColumn): Cell[] {
  const missing: Cell[] = [];
  if (to === null) return missing;
  // Half a bin of slack, since edges such as 0.30000000000000004 are inexact.
  const end = positionOf(to, column) - (column.binWidth ?? 0) / 2;
  let cell = nextCell(from, column);
  while (positionOf(cell, column) < end && missing.length <= MOST_FILLED) {
    missing.push(cell);
    cell = nextCell(cell, column);
  }
  return missing;
}

/** Gives the slots, and the index of each of `cells` among them. In order, a missing period keeps its place. */
export function toSlots(
  cells: Cell[],
  column: ResultColumn,
  ordered: boolean,
  locale: Locale,
): { slots: Slot[]; places: number[] } {
  let entries = cells.map((cell, source) => ({ cell, source }));
  if (ordered) {
    entries.sort((a, b) => positionOf(a.cell, column) - positionOf(b.cell, column) || 0);
    const filled: typeof entries = [];
    for (const [at, entry] of entries.entries()) {
      if (filled.length > MOST_FILLED) break;
      const missing = missingBetween(entry.cell, entries[at + 1]?.cell ?? null, column);
      filled.push(entry, ...missing.map((cell) => ({ cell, source: -1 })));
    }
    if (filled.length <= MOST_FILLED) entries = filled;
  }
  const places: number[] = [];
  const slots = entries.map(({ cell, source }, at) => {
    if (source >= 0) places[source] = at;
    return { cell, label: formatCompact(cell, column, locale), position: ordered ? positionOf(cell, column) : at };
  });
  return { slots, places };
}
