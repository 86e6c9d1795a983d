"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { CELL, ScrollingTable } from "@/components/ui/cell-table";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { SearchBox } from "@/components/ui/search";
import { useDebounced } from "@/components/ui/use-debounced";
import type { FileRow, FileRows } from "@/lib/ingest/file-rows";
import type { ReadOptions } from "@/lib/ingest/recipe";
import { rowsText } from "./rows-text";
import { type TableRef, tablePath } from "./table-api";

type RowChoice = NonNullable<ReadOptions["rows"]>[number];
type Props = {
  table: TableRef;
  version: number;
  saved: RowChoice[];
  onApply(rows: RowChoice[]): Promise<unknown>;
  onClose(): void;
};

/** Each search reads the file again. */
const TYPING_PAUSE = 400;

const keyOf = ({ file, sheet, row }: Omit<RowChoice, "keep">): string => JSON.stringify([file, sheet, row]);

type ListProps = { page: FileRows; isIncluded(row: FileRow): boolean; onChoose(row: FileRow, keep: boolean): void };

function RowList({ page: { names, rows }, isIncluded, onChoose }: ListProps): ReactNode {
  const t = useText(rowsText);
  if (rows.length === 0) return <p className="py-6 text-center text-muted">{t.noRows}</p>;
  const headings = [t.rowNumber, t.readAs, ...names].map((content) => ({ content, className: CELL }));
  return (
    <ScrollingTable label={t.chooseRows} headings={headings} className="max-h-[50dvh]">
      {rows.map((row) => (
        <tr key={row.row} className={clsx("border-t", !isIncluded(row) && "bg-sunken text-muted")}>
          <td className="px-3 py-1">
            <label className="flex items-center gap-2 tabular-nums">
              <input
                type="checkbox"
                className="size-4 accent-accent"
                aria-label={t.includeRow(row.row)}
                disabled={row.state === "fixed"}
                checked={isIncluded(row)}
                onChange={(event) => onChoose(row, event.target.checked)}
              />
              {row.row}
            </label>
          </td>
          <td className="px-3 py-1 text-muted">{t[row.state]}</td>
          {[...names.keys()].map((place) => (
            <td key={place} className={CELL}>
              {row.cells[place]}
            </td>
          ))}
        </tr>
      ))}
    </ScrollingTable>
  );
}

/** The rows of a table's files, any of which can be set aside or brought back. */
export function RowsDialog({ table, version, saved, onApply, onClose }: Props): ReactNode {
  const t = useText(rowsText);
  const [view, setView] = useState({ source: 0, find: "", show: "all", starts: [1] });
  const [changes, setChanges] = useState(new Map<string, RowChoice>());
  const { source, show, starts } = view;
  const find = useDebounced(view.find, TYPING_PAUSE);
  const query = new URLSearchParams({
    source: `${source}`,
    from: `${starts.at(-1)}`,
    find,
    show,
    version: `${version}`,
  });
  const {
    data: page,
    error,
    isLoading,
  } = useApi<FileRows>(`${tablePath(table)}/rows?${query}`, { keepPreviousData: true });
  const look = (change: Partial<typeof view>): void => setView({ ...view, starts: [1], ...change });

  const { file = "", sheet = "" } = page?.sources[source] ?? {};
  const isIncluded = ({ row, state }: FileRow): boolean =>
    changes.get(keyOf({ file, sheet, row }))?.keep ?? state === "data";
  function choose({ row, state }: FileRow, keep: boolean): void {
    const next = new Map(changes).set(keyOf({ file, sheet, row }), { file, sheet, row, keep });
    if (keep === (state === "data")) next.delete(keyOf({ file, sheet, row }));
    setChanges(next);
  }
  async function apply(): Promise<void> {
    if (changes.size > 0)
      await onApply([...saved.filter((choice) => !changes.has(keyOf(choice))), ...changes.values()]);
  }

  return (
    <FormDialog wide title={t.chooseRows} submitLabel={t.apply} onSubmit={apply} onClose={onClose}>
      <p className="text-muted">{t.chooseRowsHint}</p>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter in the search box must not apply and close */}
      <div
        className="flex flex-wrap items-center gap-3"
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      >
        <SearchBox label={t.findRow} value={view.find} onChange={(text) => look({ find: text })} />
        {page && page.sources.length > 1 && (
          <Select
            aria-label={t.source}
            value={source}
            onChange={(event) => look({ source: Number(event.target.value) })}
          >
            {[...page.sources.entries()].map(([place, each]) => (
              <option key={place} value={place}>
                {[each.name, each.sheet].filter(Boolean).join(" · ")}
              </option>
            ))}
          </Select>
        )}
        <Checkbox
          label={t.onlyAside}
          checked={show === "aside"}
          onChange={(event) => look({ show: event.target.checked ? "aside" : "all" })}
        />
        {isLoading && <Loading />}
      </div>
      <Notice tone="error">{error?.message}</Notice>
      {page && !error && (
        // Until the new page is here, the rows shown may be another sheet's.
        <fieldset disabled={isLoading} className="flex min-w-0 flex-col gap-2">
          <RowList page={page} isIncluded={isIncluded} onChoose={choose} />
          <div className="flex gap-2 empty:hidden">
            {starts.length > 1 && (
              <Button small onClick={() => look({ starts: starts.slice(0, -1) })}>
                {t.earlier}
              </Button>
            )}
            {page.next && (
              <Button small onClick={() => look({ starts: [...starts, page.next ?? 1] })}>
                {t.later}
              </Button>
            )}
          </div>
        </fieldset>
      )}
    </FormDialog>
  );
}
