import { useMemo, useState } from "react";
import { useApi } from "@/components/ui/api";
import { useLocale } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import { firstSort, type Sort, sortRows } from "@/lib/present/sort-rows";
import { inGroups } from "@/lib/present/subtotals";
import type { Result, ResultColumn } from "@/lib/results/result";
import { isQuantity } from "../cells";

export const PAGE_SIZES = [10, 25, 100] as const;
/** Rows are fetched in blocks that hold whole pages of every size, so most page turns need no request. */
const BLOCK_ROWS = 200;
/** A table a little over one page, such as twelve months, is shown whole. */
export const MOST_UNPAGED_ROWS = 12;

export type Page = {
  rows: Cell[][];
  /** The rows that came with the result: in the order shown, where they are all of it. */
  held: Cell[][];
  offset: number;
  size: number;
  /** The result's rows, and how many of them can be paged through. */
  rowCount: number;
  reachable: number;
  sort?: Sort;
  loading: boolean;
  error?: string;
  goTo(offset: number): void;
  resize(size: number): void;
  /** Absent where only part of the rows could be sorted. */
  toggleSort?(column: ResultColumn): void;
};

type View = { resultId: string; offset: number; size: number; sort?: Sort };

function firstView(result: Result): View {
  const { id, rowCount, chart, subtotals } = result;
  const isView = chart?.kind === "table" || subtotals !== undefined;
  return {
    resultId: id,
    offset: 0,
    sort: firstSort(result),
    size: rowCount <= MOST_UNPAGED_ROWS ? rowCount : PAGE_SIZES[isView ? 2 : 0],
  };
}

export function rowsPath({ id }: Result, start: number, limit: number, sort?: Sort): string {
  const order = sort && { sort: sort.column, desc: String(sort.desc) };
  return `/api/results/${id}/rows?${new URLSearchParams({ offset: String(start), limit: String(limit), ...order })}`;
}

/** The rows on show: from those that came with the result where they suffice, else from the server if it is `stored`. */
export function usePage(result: Result, { stored }: { stored: boolean }): Page {
  const { rows, rowCount, columns } = result;
  const locale = useLocale();
  const [chosen, setView] = useState<View>();
  const first = useMemo(() => firstView(result), [result]);
  const view = chosen?.resultId === result.id ? chosen : first;
  const { offset, size, sort } = view;
  const whole = rows.length >= rowCount;
  const local = whole || !stored || (!sort && offset + size <= rows.length);
  const held = useMemo(
    () => (sort && whole ? sortRows(rows, columns, sort, locale) : inGroups(result)),
    [result, rows, columns, sort, whole, locale],
  );
  const start = local ? 0 : offset - (offset % BLOCK_ROWS);
  const block = useApi<{ rows: Cell[][] }>(local ? null : `${rowsPath(result, start, BLOCK_ROWS, sort)}&shorten=true`);
  const source = local ? held : block.data?.rows;
  const wanted = useMemo(() => source?.slice(offset - start, offset - start + size), [source, offset, start, size]);

  // The last page stays up while the next one loads, so that the card keeps its height.
  const [shown, setShown] = useState(wanted ?? []);
  if (wanted && wanted !== shown) setShown(wanted);

  function toggleSort(clicked: ResultColumn): void {
    const column = clicked.name;
    const desc = isQuantity(clicked);
    const reversed = sort?.desc === desc ? { column, desc: !desc } : undefined;
    setView({ ...view, offset: 0, sort: sort?.column === column ? reversed : { column, desc } });
  }
  return {
    ...view,
    rows: block.error ? [] : shown,
    held,
    rowCount,
    reachable: stored ? rowCount : rows.length,
    loading: block.isLoading,
    error: block.error?.message,
    goTo: (next) => setView({ ...view, offset: next }),
    resize: (next) => setView({ ...view, size: next, offset: offset - (offset % next) }),
    toggleSort: whole || stored ? toggleSort : undefined,
  };
}
