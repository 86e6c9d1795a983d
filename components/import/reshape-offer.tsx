"use client";

import { Layers } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ReadOptions } from "@/lib/ingest/recipe";
import { SheetColumnField, UnitField, YearField } from "./reshape-fields";
import { changeTable, useReview } from "./table-api";
import { importText } from "./text";

/** Offers to stack sheets and to unpivot periods, where a table allows either. */
export function ReshapeOffer({ dataset, table }: { dataset: DatasetDetail; table: string }): ReactNode {
  const t = useText(importText);
  const ref = { datasetId: dataset.id, table };
  const reading = useReview(ref, dataset.version).data?.reading;
  const { run, busy, error } = useAction();
  const sheets = reading?.stackWith ?? [];
  const periods = sheets.length > 0 ? reading?.stackPeriods : reading?.found.periods;
  if (!reading || (!periods && sheets.length === 0)) return null;

  function stack(form: FormData, unpivot?: ReadOptions["unpivot"]): void {
    const sheetColumn = String(form.get("sheetColumn")).trim() || undefined;
    void run(() => changeTable(ref, "/stack", "POST", { unpivot, sheetColumn }));
  }
  function reshape(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    // What the title says is no answer of the user's: next year's title will say otherwise.
    const answer = (name: string, stated?: number): number | undefined =>
      Number(form.get(name)) === stated ? undefined : Number(form.get(name)) || undefined;
    const unpivot = periods && { year: answer("year", periods.year), unit: answer("unit", periods.unit ?? 1) };
    const file = (reading?.files.length ?? 1) - 1;
    if (sheets.length > 0) stack(form, unpivot);
    else
      void run(() => changeTable(ref, `/reading?file=${file}`, "PUT", { ...reading?.byFile[file]?.options, unpivot }));
  }
  const stackLabel = periods ? t.stackAndUnpivot : t.stack;

  return (
    <form
      key={dataset.version}
      onSubmit={reshape}
      className="flex flex-col gap-2 rounded-lg bg-accent-soft p-3 text-[13px]"
    >
      <p className="wrap-anywhere">
        {sheets.length > 0 && `${t.stackOffer(sheets)} `}
        {periods && t.unpivotOffer(periods.columns)}
      </p>
      <div className="flex flex-wrap items-end gap-2">
        {sheets.length > 0 && <SheetColumnField />}
        {periods?.needsYear && <YearField defaultValue={periods.year} />}
        {periods && <UnitField unit={periods.unit} />}
        <Button type="submit" look="primary" icon={Layers} busy={busy}>
          {sheets.length > 0 ? stackLabel : t.unpivot}
        </Button>
        {periods && sheets.length > 0 && (
          <Button disabled={busy} onClick={({ currentTarget: { form } }) => form && stack(new FormData(form))}>
            {t.stackOnly}
          </Button>
        )}
      </div>
      <Notice tone="error">{error}</Notice>
    </form>
  );
}
