import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { datasetPath } from "@/components/dataset/save-meanings";
import type { TableRef } from "@/components/import/table-api";
import { useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Review } from "@/lib/cleaning/preview";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { CleaningPreview } from "@/lib/ingest/cleaning/view";
import type { CleanStep } from "@/lib/plan/plan";
import { keep, type Trial, useKept, useTrial } from "./cleaning-api";
import { isFilledIn } from "./new-step";
import { SpellingReview } from "./spelling-review";
import { StepFields } from "./step-fields";
import { StepPreview } from "./step-preview";
import { cleaningText } from "./text";

const TYPING_MILLISECONDS = 350;

/** The last is the one that the dialog leads to. */
type Ending = { label: string; run(steps: CleanStep[]): Promise<unknown> };
/** The step `at` a place is edited. With none, those `from` a place are only listed. */
type Props = { table: TableRef; trial: Trial; from?: number; endings: Ending[]; onClose(): void };

/** A step's form, what it would do to the table, and the buttons that make it so. */
export function StepDialog({ table, trial, from, endings, onClose }: Props): ReactNode {
  const t = { ...useText(uiText), ...useText(cleaningText) };
  const { at, afterKept } = trial;
  const [opened] = useState(() => String(Math.random()));
  const [steps, setSteps] = useState(trial.steps);
  const [pressed, setPressed] = useState<string>();
  const action = useAction();
  const tables = useApi<DatasetDetail>(datasetPath(table.datasetId)).data?.tables ?? [];
  const step = steps[at ?? -1];
  const ready = !step || isFilledIn(step);
  const settled = useDebounced(steps, TYPING_MILLISECONDS);
  // An unfinished step is left out, which still tells what columns it has to work on.
  const tried = settled.every((one, place) => place !== at || isFilledIn(one)) ? settled : settled.slice(0, at);
  const preview = useTrial<CleaningPreview>(table, "preview", { steps: tried, at, afterKept }, opened);
  const first = trial.steps[at ?? -1];
  const merging =
    step?.op === "merge"
      ? { ...(step.column === first?.column && first), op: step.op, column: step.column }
      : undefined;
  const review = useTrial<Review>(
    table,
    "spellings",
    merging && { steps: [...trial.steps.slice(0, at), merging], afterKept },
    opened,
  );

  const current = ready && settled === steps && !preview.isLoading && !preview.error ? preview.data : undefined;
  const own = (current?.steps ?? []).filter((_, place) => place === at || place >= (from ?? steps.length));
  const problem = own.find((one) => one.problem)?.problem;
  const columns = preview.data?.input ?? tables.find(({ name }) => name === table.table)?.columns ?? [];
  const change = (next: CleanStep): void => setSteps((now) => now.with(at ?? 0, next));
  return (
    <Dialog wide title={step ? t.op(step.op) : t.keepInTable} onClose={onClose}>
      <div className="flex flex-col gap-3">
        {step && <StepFields {...{ table, tables, columns, step }} onChange={change} />}
        {!step && (
          <ol className="list-inside list-decimal text-[13px]">
            {[...own.entries()].map(([place, { text }]) => (
              <li key={place} className="wrap-anywhere">
                {text}
              </li>
            ))}
          </ol>
        )}
        {merging && review.data && (
          <SpellingReview
            key={merging.column}
            column={{ ...table, column: String(merging.column) }}
            review={review.data}
            step={merging}
            onChange={change}
          />
        )}
        {merging && review.isLoading && <Loading label={t.comparing} />}
        {!ready && !merging && <Notice>{t.incomplete}</Notice>}
        {ready && !preview.data && preview.isLoading && <Loading />}
        {ready && preview.data && !problem && !preview.error && (
          <div
            aria-busy={!current}
            className={clsx("flex flex-col gap-3 transition-opacity", !current && "opacity-50")}
          >
            <StepPreview preview={preview.data} withExamples={!merging} />
          </div>
        )}
        <Notice tone="error">
          {action.error ?? review.error?.message ?? (ready ? (preview.error?.message ?? problem) : undefined)}
        </Notice>
        <div className="-bottom-4 -m-4 sticky mt-0 flex flex-wrap justify-end gap-2 border-t bg-surface p-3">
          <Button onClick={onClose}>{t.cancel}</Button>
          {endings.map(({ label, run }, place) => (
            <Button
              key={label}
              look={place === endings.length - 1 ? "primary" : "plain"}
              disabled={!current || !!problem || action.busy}
              busy={action.busy && pressed === label}
              onClick={() => {
                setPressed(label);
                void action.run(() => run(steps).then(onClose));
              }}
            >
              {label}
            </Button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

/** Steps to add to those that a table keeps, or the place of one to edit. */
export type Keeping = { table: TableRef } & ({ add: CleanStep[] } | { edit: number });

export function KeepDialog({
  keeping,
  onKept,
  onClose,
}: {
  keeping: Keeping;
  onKept?(): unknown;
  onClose(): void;
}): ReactNode {
  const t = useText(cleaningText);
  const { table } = keeping;
  const { data, error, isValidating } = useKept(table);
  // What was kept when the dialog opened: a change from elsewhere is then refused, and not overwritten.
  const [kept, setKept] = useState<typeof data>();
  if (!kept && data && !isValidating) setKept(data);
  if (!kept) {
    return (
      error && (
        <Dialog title={t.keepInTable} onClose={onClose}>
          <Notice tone="error">{error.message}</Notice>
        </Dialog>
      )
    );
  }
  const steps = kept.steps.map(({ step }) => step);
  const added = "add" in keeping ? keeping.add : [];
  const [only, another] = added;
  // New spellings are reviewed in the step that has the old ones.
  const again =
    only?.op === "merge" && !only.spellings
      ? steps.findLastIndex(({ op, column, off }) => op === "merge" && column === only.column && !off)
      : -1;
  const at = "edit" in keeping ? keeping.edit : again;
  const trial = at >= 0 ? { steps, at } : { steps: [...steps, ...added], at: another ? undefined : steps.length };
  async function run(next: CleanStep[]): Promise<void> {
    await keep(table, next, kept as NonNullable<typeof kept>);
    await onKept?.();
  }
  return <StepDialog {...{ table, trial, onClose }} from={steps.length} endings={[{ label: t.keep, run }]} />;
}
