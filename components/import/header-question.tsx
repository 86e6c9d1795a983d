"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import { changeTable, useReview } from "./table-api";
import { importText } from "./text";

/** Asks whether a table's column names are names or data, where the file leaves that open. */
export function HeaderQuestion({ dataset, table }: { dataset: DatasetDetail; table: string }): ReactNode {
  const t = useText(importText);
  const ref = { datasetId: dataset.id, table };
  const reading = useReview(ref, dataset.version).data?.reading;
  const { run, busy, error } = useAction();
  if (!reading?.headerUnproven) return null;

  const names = dataset.tables.find(({ name }) => name === table)?.columns.map(({ name }) => name) ?? [];
  function answer(headerRow: number): void {
    void run(() => changeTable(ref, "/reading", "PUT", { ...reading?.options, headerRow }));
  }
  return (
    <div className="flex flex-col gap-2 rounded-lg bg-accent-soft p-3 text-[13px]">
      <p className="wrap-anywhere">{t.headerQuestion(names, dataset.tables.length > 1 ? table : undefined)}</p>
      <div className="flex flex-wrap gap-2">
        <Button look="primary" disabled={busy} onClick={() => answer(reading.found.headerRow || 1)}>
          {t.theyAreNames}
        </Button>
        <Button disabled={busy} onClick={() => answer(0)}>
          {t.theyAreData}
        </Button>
      </div>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
