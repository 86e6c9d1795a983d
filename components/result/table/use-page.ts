import { useMemo, useState } from "react";
import { useApi } from "@/components/ui/api";
import { useLocale } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import type { Result, ResultColumn } from "@/lib/results/result";
import { isQuantity } from "../cells";
import { type Sort, sortRows } from "./sort-rows";

export const PAGE_SIZES = [10, 25, 100] as const;
/** Rows are fetched in blocks that hold whole pages of every size, so most page turns need no request. */
const BLOCK_ROWS = 200;
/** A table a little over one page is shown whole. */
const SLACK_ROWS = 2;

export type Page = {
  rows: Cell[][];
  offset: number;
  size: number;
  sort?: Sort;
  loading: boolean;
  error?: string;
  goTo(offset: number): void;
  resize(size: number): void;
  toggleSort(column: ResultColumn): void;
};

type View = { offset: number; size: number; sort?: Sort };

function blockPath({ id }: Result, start: number, sort?: Sort): string {
  const order = sort && { sort: sort.column, desc: String(sort.desc) };
  return `/api/results/${id}/rows?${new URLSearchParams({ offset: String(start), limit: String(BLOCK_ROWS), ...order })}`;
}

/** The rows on show: from those that came with the result where they suffice, else from the server. */
export function usePage(result: Result): Page {
  const { rows, rowCount, columns } = result;
  const locale = useLocale();
  const [view, setView] = useState<View>({
    offset: 0,
    size: rowCount <= PAGE_SIZES[0] + SLACK_ROWS ? rowCount : PAGE_SIZES[0],
  });
  const { offset, size, sort } = view;
  const local = rows.length >= rowCount || (!sort && offset + size <= rows.length);
  const sorted = useMemo(
    () => (sort && local ? sortRows(rows, columns, sort, locale) : rows),
    [rows, columns, sort, local, locale],
  );
  const start = local ? 0 : offset - (offset % BLOCK_ROWS);
  const block = useApi<{ rows: Cell[][] }>(local ? null : blockPath(result, start, sort));
  const source = local ? sorted : block.data?.rows;
  const wanted = useMemo(() => source?.slice(offset - start, offset - start + size), [source, offset, start, size]);

  // The last page stays up while the next one loads, so that the card keeps its height.
  const [shown, setShown] = useState(wanted ?? []);
  if (wanted && wanted !== shown) setShown(wanted);

  function toggleSort(clicked: ResultColumn): void {
    const column = clicked.name;
    const first = isQuantity(clicked);
    if (sort?.column !== column) setView({ size, offset: 0, sort: { column, desc: first } });
    else setView({ size, offset: 0, sort: sort.desc === first ? { column, desc: !first } : undefined });
  }
  return {
    ...view,
    rows: block.error ? [] : shown,
    loading: block.isLoading,
    error: block.error?.message,
    goTo: (next) => setView({ ...view, offset: next }),
    resize: (next) => setView({ sort, size: next, offset: offset - (offset % next) }),
    toggleSort,
  };
}
