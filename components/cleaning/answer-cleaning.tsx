import { BookmarkCheck, Sparkles, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { datasetPath } from "@/components/dataset/save-meanings";
import { tablePath } from "@/components/import/table-api";
import { api, useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import { cleanedParts, withCleaning } from "@/lib/plan/clean";
import type { CleanStep } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { type Kept, keep } from "./cleaning-api";
import { FindingLine } from "./finding-list";
import { KeepDialog, StepDialog } from "./step-dialog";
import { cleaningText } from "./text";

type Run = (call: ToolCall) => Promise<void>;
type Props = { result: Result; onEdit: Run; onDrill: Run };
/** With `at`, that step of the answer is edited; else the steps are offered for keeping. */
type Open = { table: string; steps: CleanStep[]; at?: number };

/** An answer's cleaning steps as chips, with the button that keeps them, and the fixes for what still distorts it. */
export function AnswerCleaning({ result, onEdit, onDrill }: Props): ReactNode {
  const t = useText(cleaningText);
  const { datasetId, call, fixes = [], cleaning = [] } = result;
  const dataset = useApi<DatasetDetail>(datasetPath(datasetId)).data;
  const [open, setOpen] = useState<Open>();
  const action = useAction();
  const plan = call.tool === "query" ? result.plan : undefined;
  const parts = cleanedParts(plan);
  const stepsOf = (table: string): CleanStep[] => parts.find((part) => part.table === table)?.steps ?? [];
  const cleaned = (table: string, steps: CleanStep[]): ToolCall | undefined => {
    const args = plan && withCleaning(plan, table, () => steps);
    return args && { tool: "query", args };
  };
  const rerun = (table: string, steps: CleanStep[]): Promise<void> => onEdit(cleaned(table, steps) ?? call);
  const canKeep = (table: string, steps: CleanStep[]): boolean =>
    !!dataset?.owned &&
    dataset.tables.some(({ name, saved }) => name === table && !saved) &&
    steps.every((step) => step.keep !== "repeated");

  function fix(table: string, step: CleanStep): void {
    const steps = [...stepsOf(table), step];
    if (!cleaned(table, steps)) setOpen({ table, steps: [step] });
    else if (step.op === "merge" || step.op === "fill") setOpen({ table, steps, at: steps.length - 1 });
    else void action.run(() => rerun(table, steps));
  }

  function dialog({ table, steps, at }: Open): ReactNode {
    const [ref, onClose] = [{ datasetId, table }, (): void => setOpen(undefined)];
    if (at === undefined)
      return <KeepDialog keeping={{ table: ref, add: steps }} onKept={() => rerun(table, [])} onClose={onClose} />;
    async function keepThem(added: CleanStep[]): Promise<void> {
      const kept = await api<Kept>(`${tablePath(ref)}/cleaning`);
      await keep(ref, [...kept.steps.map(({ step }) => step), ...added], kept);
      await rerun(table, []);
    }
    const endings = [
      ...(canKeep(table, steps) ? [{ label: t.keepInTable, run: keepThem }] : []),
      { label: t.applyToAnswer, run: (next: CleanStep[]) => rerun(table, next) },
    ];
    return <StepDialog table={ref} trial={{ steps, at, afterKept: true }} endings={endings} onClose={onClose} />;
  }

  return (
    <fieldset disabled={action.busy} className="flex min-w-0 flex-col gap-2">
      {parts.map(({ table, steps }, part) => (
        <div key={table} className="flex flex-wrap items-center gap-1 text-xs">
          <span className="mr-0.5 text-muted">{t.forThisAnswer}</span>
          {[...(cleaning[part] ?? []).entries()].map(([at, text]) => (
            <span key={at} className="flex max-w-full items-center rounded-md bg-sunken hover:bg-accent-soft">
              <button
                type="button"
                title={text}
                aria-label={t.edit(text)}
                disabled={!dataset?.tables.some(({ name }) => name === table)}
                onClick={() => setOpen({ table, steps, at })}
                className="flex h-6 min-w-0 items-center gap-1 pl-1.5"
              >
                <Sparkles aria-hidden className="size-3 shrink-0 text-muted" />
                <span className="truncate">{text}</span>
              </button>
              <button
                type="button"
                aria-label={t.undo(text)}
                onClick={() => action.run(() => rerun(table, steps.toSpliced(at, 1)))}
                className="grid size-6 shrink-0 place-items-center text-muted hover:text-danger"
              >
                <X aria-hidden className="size-3" />
              </button>
            </span>
          ))}
          {canKeep(table, steps) && (
            <Button small icon={BookmarkCheck} className="h-6!" onClick={() => setOpen({ table, steps })}>
              {t.keepInTable}
            </Button>
          )}
        </div>
      ))}
      {fixes.length > 0 && (
        <ul aria-label={t.findings} className="rounded-lg border px-2.5">
          {fixes.map(({ table, step, text, label, show }) => (
            <FindingLine key={table + text} text={text}>
              {show && (
                <Button small look="quiet" onClick={() => action.run(() => onDrill(show))}>
                  {t.showRows}
                </Button>
              )}
              {!result.stale && (cleaned(table, []) || canKeep(table, [])) && (
                <Button small onClick={() => fix(table, step)}>
                  {label}
                </Button>
              )}
            </FindingLine>
          ))}
        </ul>
      )}
      <Notice tone="error">{action.error}</Notice>
      {open && dialog(open)}
    </fieldset>
  );
}
