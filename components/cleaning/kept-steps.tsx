import clsx from "clsx";
import { Download, Pencil, Plus, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { datasetPath } from "@/components/dataset/save-meanings";
import { saveRows } from "@/components/result/export/actions";
import { api, useAction } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { Table } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { CleanStep } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import { keep, useKept } from "./cleaning-api";
import { KeepDialog } from "./step-dialog";
import { useStepMenus } from "./step-menu";
import { cleaningText } from "./text";

export function KeptSteps({ dataset, table }: { dataset: DatasetDetail; table: Table }): ReactNode {
  const t = useText(cleaningText);
  const locale = useLocale();
  const ref = { datasetId: dataset.id, table: table.name };
  const { data: kept, error } = useKept(ref);
  const [action, saving] = [useAction(), useAction()];
  const [editing, setEditing] = useState<number>();
  const { menu, dialog } = useStepMenus(dataset, table);
  const steps = kept?.steps.map(({ step }) => step) ?? [];
  const put = (next: CleanStep[]): Promise<void> => action.run(async () => kept && keep(ref, next, kept));
  // A reviewed merge can be an hour's work.
  const [undone, setUndone] = useState<{ text: string; steps: CleanStep[]; version: number }>();
  async function undo(at: number, text: string): Promise<void> {
    await put(steps.toSpliced(at, 1));
    setUndone({ text, steps, version: (kept?.version ?? 0) + 1 });
  }
  async function save(format: "csv" | "xlsx"): Promise<void> {
    const rows = await api<Result>(`${datasetPath(dataset.id)}/tools/query`, "POST", {
      table: table.name,
      allRows: true,
    });
    await saveRows(rows, format, locale);
  }
  const actions = (
    <div className="flex flex-wrap gap-1">
      {(["csv", "xlsx"] as const).map((format) => (
        <Button
          key={format}
          look="quiet"
          icon={Download}
          disabled={saving.busy}
          onClick={() => saving.run(() => save(format))}
        >
          {t.exportAs(format === "csv" ? "CSV" : "xlsx")}
        </Button>
      ))}
      {menu(<Button icon={Plus}>{t.addStep}</Button>)}
    </div>
  );
  return (
    <Section title={t.steps} hint={dataset.engine === "duckdb" ? t.stepsHint : t.stepsOnWarehouse} actions={actions}>
      {kept && steps.length === 0 && <p className="text-[13px] text-muted">{t.noSteps}</p>}
      <fieldset disabled={action.busy} className="min-w-0">
        <ol aria-label={t.steps}>
          {[...(kept?.steps ?? []).entries()].map(([at, { step, text, problem }]) => (
            <li key={at} className="flex items-center gap-2 border-t py-1.5 text-[13px] first:border-t-0">
              <label className="flex min-w-0 flex-1 items-start gap-2">
                <input
                  type="checkbox"
                  checked={!step.off}
                  onChange={() => put(steps.with(at, { ...step, off: step.off ? undefined : true }))}
                  className="mt-0.5 size-4 shrink-0 accent-accent"
                />
                <span className="text-muted tabular-nums">{at + 1}.</span>
                <span className={clsx("wrap-anywhere", step.off && "text-muted line-through")}>
                  {text}
                  {problem && <span className="block text-warn text-xs">{t.skipped(problem)}</span>}
                </span>
              </label>
              {!step.off && <IconButton icon={Pencil} label={t.edit(text)} onClick={() => setEditing(at)} />}
              <IconButton icon={Undo2} label={t.undo(text)} onClick={() => undo(at, text)} />
            </li>
          ))}
        </ol>
      </fieldset>
      {(action.busy || (!kept && !error)) && <Loading label={action.busy ? t.cleaning : undefined} />}
      <Notice tone="error">{error?.message ?? action.error ?? saving.error}</Notice>
      {undone && undone.version === kept?.version && !action.busy && (
        <Notice>
          {t.undone(undone.text)}{" "}
          <button type="button" className="font-medium underline" onClick={() => put(undone.steps)}>
            {t.bringBack}
          </button>
        </Notice>
      )}
      {dialog}
      {editing !== undefined && (
        <KeepDialog keeping={{ table: ref, edit: editing }} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
