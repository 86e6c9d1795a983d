"use client";

import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import { FileButton } from "./file-button";
import { NoteList } from "./note-list";
import { useSender } from "./send-file";
import { showNewData } from "./table-api";
import { TableSection } from "./table-section";
import { importText } from "./text";
import { UploadStatus } from "./upload-status";

/** A dataset's tables as they were read, with the means to correct, reshape and refresh them. */
export function ImportReview({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(importText);
  const sender = useSender();
  const [chosen, setChosen] = useState<string>();
  const { id, tables, notes } = dataset;
  const table = tables.find(({ name }) => name === chosen) ?? tables[0];
  const editable = dataset.owned && dataset.engine === "duckdb";

  async function add(file: File): Promise<void> {
    const changed = await sender.send<DatasetDetail>(`/api/datasets/${id}/tables`, file);
    if (!changed) return;
    await showNewData();
    setChosen(changed.tables[tables.length]?.name);
  }

  return (
    <>
      <NoteList title={t.notes} notes={notes} />
      {tables.length > 1 && (
        <Select
          aria-label={t.table}
          className="self-start"
          value={table?.name}
          onChange={(event) => setChosen(event.target.value)}
        >
          {tables.map(({ name, rowCount }) => (
            <option key={name} value={name}>
              {name} · {t.rows(rowCount)}
            </option>
          ))}
        </Select>
      )}
      {table && <TableSection key={table.name} dataset={dataset} table={table} editable={editable} />}
      {editable && (
        <div className="flex flex-col gap-2">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <FileButton icon={FilePlus} label={t.addTable} disabled={sender.progress !== undefined} onFile={add} />
            <p className="text-muted text-xs">{t.addTableHint}</p>
          </div>
          <UploadStatus sender={sender} />
        </div>
      )}
    </>
  );
}
