import type { Cell } from "@/lib/engines/engine";
import type { Result, ResultColumn } from "@/lib/results/result";
import { isNumeric } from "./column-kind";
import type { Locale } from "./locale";

export type Sort = { column: string; desc: boolean };

/** A forecast's own periods come after its history, where a first page would not reach them. */
export function firstSort({ chart }: Result): Sort | undefined {
  return chart?.kind === "forecast" && chart.x ? { column: chart.x, desc: true } : undefined;
}

/** Where a cell stands in its column's order of labels, if there is one. */
export function placeAmong(labels: string[] = [], cell: Cell): number {
  const place = labels.indexOf(String(cell));
  return place < 0 ? labels.length : place;
}

/** Blanks come last in both directions. */
export function sortRows(
  rows: Cell[][],
  columns: Pick<ResultColumn, "name" | "type" | "labels">[],
  { column, desc }: Sort,
  locale: Locale,
): Cell[][] {
  const index = columns.findIndex(({ name }) => name === column);
  const numeric = columns.some((each, at) => at === index && isNumeric(each));
  const labels = columns[index]?.labels;
  const collator = new Intl.Collator(locale, { numeric: true });
  const compare = (a: Cell, b: Cell): number => {
    if (!numeric) return placeAmong(labels, a) - placeAmong(labels, b) || collator.compare(String(a), String(b));
    // Integers past 2^53 arrive as strings.
    const exact = typeof a === "string" && typeof b === "string";
    return exact ? Number(BigInt(a) - BigInt(b)) : Number(a) - Number(b);
  };
  return [...rows].sort(({ [index]: a = null }, { [index]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return desc ? compare(b, a) : compare(a, b);
  });
}
