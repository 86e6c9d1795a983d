import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { afterEdit, withoutUnusedSteps } from "@/lib/plan/edits";
import type { Plan, PlanStep } from "@/lib/plan/plan";
import { readStep } from "@/lib/plan/reading";
import type { ResultColumn } from "@/lib/results/result";
import type { Outline } from "@/lib/tools/outline";
import type { Run } from "../use-history";
import type { Part } from "./chip";
import { ChipRow } from "./chip-row";
import { calculatedParts, channelParts, groupParts, measureParts, selectParts, totalsParts } from "./column-parts";
import { defaultFilterParts, useFilterParts } from "./filter-chips";
import type { Parts, PlanContext } from "./plan-parts";
import { limitParts, sortParts, thresholdParts } from "./row-parts";
import { joinParts, statementPart, summaryParts, tableParts } from "./source-parts";
import { StepLine } from "./step-list";
import { editText } from "./text";

type RowsChipsProps = { label: string; context: PlanContext; more?: Parts[] };

/** The chips that a step and a plan both have. */
function RowsChips({ label, context, more = [] }: RowsChipsProps): ReactNode {
  const t = useText(editText);
  const { plan, scope, locale, change } = context;
  const filters = useFilterParts({ scope, filters: plan.filters ?? [], onChange: (next) => change({ filters: next }) });
  const defaults = defaultFilterParts({ scope, locale, allRows: plan.allRows, change });
  const [table, joins] = [tableParts(context), joinParts(context)];
  const leading = [selectParts, measureParts, groupParts].map((build) => build(context));
  const trailing = [thresholdParts, sortParts, limitParts, calculatedParts].map((build) => build(context));
  const all = [table, joins, ...leading, defaults, filters, ...trailing, ...more];
  const additionsOf = (some: Parts[]): Part[] => some.flatMap(({ addition }) => addition ?? []);
  return (
    <ChipRow
      label={label}
      addLabel={t.add}
      parts={all.flatMap(({ parts }) => parts)}
      additions={[
        ...additionsOf(leading),
        ...filters.additions,
        ...defaults.additions,
        ...additionsOf([...trailing, joins, ...more]),
      ]}
    />
  );
}

type PlanChipsProps = { plan: Plan; columns: ResultColumn[]; outline: Outline; guesses: Part[]; onEdit: Run };

/** A line for each step, in order, then the chips of the plan that builds on them. */
export function PlanChips({ plan, columns, outline, guesses, onEdit }: PlanChipsProps): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const { steps = [] } = plan;
  const { tables, parts } = outline;
  const run = (next: Plan): Promise<void> => onEdit({ tool: "query", args: withoutUnusedSteps(next) });
  const own: PlanContext = {
    ...{ plan, columns, tables, locale },
    scope: parts.at(-1) ?? outline.reach,
    change: (changed) => run(afterEdit(plan, { ...plan, ...changed })),
  };

  function line(step: PlanStep, at: number): ReactNode {
    const scope = parts[at] ?? own.scope;
    const put = (next: PlanStep): Promise<void> => run({ ...plan, steps: steps.with(at, next) });
    const change = (changed: Plan): Promise<void> =>
      put({ ...afterEdit(step, { ...step, ...changed }), name: step.name });
    const summary = readStep({ table: scope.table, ...step }, scope.columns)[locale];
    const label = t.step(at + 1, step.name);
    return (
      <StepLine key={at} place={at + 1} name={step.name} summary={summary}>
        {step.sql && (
          <ChipRow
            label={label}
            addLabel={t.add}
            parts={[
              statementPart(step.sql, locale, (sql) =>
                put({ ...step, sql, grouped: step.grouped ? undefined : step.grouped }),
              ),
            ]}
            additions={[]}
          />
        )}
        {step.calendar && <p className="text-muted text-xs">{t.calendar(step.calendar)}</p>}
        {!step.sql && !step.calendar && (
          <RowsChips label={label} context={{ ...own, plan: step, columns: [], scope, change }} />
        )}
      </StepLine>
    );
  }
  const more = [
    totalsParts(own),
    channelParts("color", own),
    channelParts("facet", own),
    summaryParts(own, outline.onTop, run),
    { parts: guesses },
  ];
  return (
    <div className="flex min-w-0 flex-col gap-1">
      {steps.length > 0 && (
        <ol aria-label={t.earlierSteps} className="-ml-1 flex min-w-0 flex-col">
          {steps.map(line)}
        </ol>
      )}
      <RowsChips label={t.howRead} context={own} more={more} />
    </div>
  );
}
