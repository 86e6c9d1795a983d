"use client";

import { type ReactNode, useState } from "react";
import { chatText } from "@/components/chat/text";
import { CellTable } from "@/components/ui/cell-table";
import { useText } from "@/components/ui/locale";
import { matches, SearchBox } from "@/components/ui/search";
import type { Column, Table } from "@/lib/datasets/dataset";
import { type Cell, COLUMN_TYPES, type ColumnType } from "@/lib/engines/engine";
import type { Reading } from "@/lib/ingest/review";
import { Distribution } from "./distribution";
import { importText } from "./text";

const MOST_COLUMNS = 60;

type Retyping = { reading?: Reading; onRetype(column: string, type: ColumnType | undefined): void };

function TypeChoice({ column: { name, type }, reading, onRetype }: Retyping & { column: Column }): ReactNode {
  const t = useText(importText);
  const typeNames = useText(chatText);
  if (!reading || reading.found.derived?.includes(name) || reading.made.includes(name))
    return <span className="flex h-6 items-center font-normal text-muted text-xs">{typeNames[type]}</span>;
  return (
    <select
      aria-label={t.typeOf(name)}
      value={type}
      onChange={(event) =>
        onRetype(
          name,
          COLUMN_TYPES.find((each) => each === event.target.value),
        )
      }
      className="field-sizing-content -ml-1 block h-6 rounded bg-sunken font-normal text-muted text-xs hover:text-ink"
    >
      {COLUMN_TYPES.map((each) => (
        <option key={each} value={each}>
          {typeNames[each]}
        </option>
      ))}
      {reading.options.types?.some(({ column }) => column === name) && <option value="">{t.automatic}</option>}
    </select>
  );
}

/** The first rows, under each column's name, type and distribution. */
export function PreviewTable({
  table,
  rows = [],
  menuOf,
  ...retyping
}: Retyping & { table: Table; rows?: Cell[][]; menuOf?(column: Column): ReactNode }): ReactNode {
  const t = useText(importText);
  const { findColumn, moreColumns } = useText(chatText);
  const [search, setSearch] = useState("");
  const matching = [...table.columns.entries()].filter(([, { name }]) => matches(name, search));
  const shown = matching.slice(0, MOST_COLUMNS);
  const columns = shown.map(([, column]) => ({
    ...column,
    heading: (
      <>
        <div className="flex items-center justify-between gap-1">
          <span title={column.name} className="block max-w-64 truncate">
            {column.name}
          </span>
          {menuOf?.(column)}
        </div>
        <TypeChoice column={column} {...retyping} />
        <Distribution column={column} rowCount={table.rowCount} />
      </>
    ),
  }));
  return (
    <>
      {table.columns.length > MOST_COLUMNS && (
        <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
          <SearchBox label={findColumn} value={search} onChange={setSearch} />
          {matching.length > shown.length && moreColumns(matching.length - shown.length)}
        </div>
      )}
      <CellTable label={t.preview} columns={columns} rows={rows.map((row) => shown.map(([at]) => row[at] ?? null))} />
    </>
  );
}
