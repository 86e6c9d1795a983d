"use client";

import { Layers } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import { changeTable, useReview } from "./table-api";
import { importText } from "./text";

const UNITS = [1, 1e3, 1e4, 1e6, 1e8];

/** Offers to stack sheets and to unpivot periods, where a table allows either. It asks only what the title leaves open. */
export function ReshapeOffer({ dataset, table }: { dataset: DatasetDetail; table: string }): ReactNode {
  const t = useText(importText);
  const locale = useLocale();
  const ref = { datasetId: dataset.id, table };
  const reading = useReview(ref, dataset.version).data?.reading;
  const { run, busy, error } = useAction();
  const periods = reading?.found.periods;
  const sheets = reading?.stackWith ?? [];
  if (!reading || (!periods && sheets.length === 0)) return null;

  function reshape(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const answer = (name: string): number | undefined => Number(form.get(name)) || undefined;
    const unpivot = periods && { year: answer("year"), unit: answer("unit") === 1 ? undefined : answer("unit") };
    if (sheets.length > 0) void run(() => changeTable(ref, "/stack", "POST", { unpivot }));
    else void run(() => changeTable(ref, "/reading", "PUT", { ...reading?.options, unpivot }));
  }
  const stackLabel = periods ? t.stackAndUnpivot : t.stack;

  return (
    <form onSubmit={reshape} className="flex flex-col gap-2 rounded-lg bg-accent-soft p-3 text-[13px]">
      <p className="wrap-anywhere">
        {sheets.length > 0 && `${t.stackOffer(sheets)} `}
        {periods && t.unpivotOffer(periods.columns)}
      </p>
      <div className="flex flex-wrap items-end gap-2">
        {periods?.needsYear && periods.year === undefined && (
          <Field label={t.whichYear}>
            <Input name="year" type="number" required min={1000} max={9999} className="w-28" />
          </Field>
        )}
        {periods && periods.unit === undefined && (
          <Field label={t.whichUnit}>
            <Select name="unit">
              {UNITS.map((unit) => (
                <option key={unit} value={unit}>
                  {unit === 1 ? t.asWritten : `× ${unit.toLocaleString(locale)}`}
                </option>
              ))}
            </Select>
          </Field>
        )}
        <Button type="submit" look="primary" icon={Layers} busy={busy}>
          {sheets.length > 0 ? stackLabel : t.unpivot}
        </Button>
        {periods && sheets.length > 0 && (
          <Button disabled={busy} onClick={() => run(() => changeTable(ref, "/stack", "POST"))}>
            {t.stackOnly}
          </Button>
        )}
      </div>
      <Notice tone="error">{error}</Notice>
    </form>
  );
}
