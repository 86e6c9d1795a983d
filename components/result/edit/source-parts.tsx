import { Code, Combine, Layers, Table2 } from "lucide-react";
import { Field, TextArea } from "@/components/ui/field";
import { textIn } from "@/components/ui/locale";
import { isAggregated } from "@/lib/plan/edits";
import type { Group, Measure, Plan } from "@/lib/plan/plan";
import { byUsefulness, columnIn, groupFor } from "@/lib/plan/reach";
import { readJoin } from "@/lib/plan/reading";
import type { Locale } from "@/lib/present/locale";
import type { Outline } from "@/lib/tools/outline";
import { draftForm, type Part } from "./chip";
import { Choice, nameOptions } from "./controls";
import { JoinEditor } from "./join-editor";
import { MeasureEditor, newMeasure } from "./measure-editor";
import { listParts, type Parts, type PlanContext } from "./plan-parts";
import { editText } from "./text";

// The chips for where a plan's rows come from.

export function tableParts({ scope, tables, locale }: PlanContext): Parts {
  return {
    parts: tables.length > 1 ? [{ kind: textIn(editText, locale).table, icon: Table2, text: scope.table }] : [],
  };
}

export function joinParts({ plan, scope, tables, locale, change }: PlanContext): Parts {
  const { join = [] } = plan;
  const fresh = scope.joins.find(({ table }) => !join.some((one) => one.table === table)) ?? scope.joins[0];
  return listParts(join, fresh, (one, at) => ({
    kind: textIn(editText, locale).join,
    icon: Combine,
    text: readJoin(one)[locale],
    form: draftForm({
      value: one,
      editor: (value, onChange) => <JoinEditor {...{ scope, tables, value, onChange }} />,
      apply: (next) => change({ table: scope.table, join: join.toSpliced(at, 1, next) }),
    }),
    remove: () => change({ join: join.toSpliced(at, 1) }),
  }));
}

export function statementPart(sql: string, locale: Locale, apply: (sql: string) => unknown): Part {
  return {
    kind: "SQL",
    icon: Code,
    text: sql,
    form: draftForm({
      value: sql,
      editor: (value, onChange) => (
        <Field label={textIn(editText, locale).statement}>
          <TextArea
            required
            rows={10}
            spellCheck={false}
            className="font-mono text-xs"
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        </Field>
      ),
      apply,
    }),
  };
}

/** Makes the result a step, and asks a new figure of its rows. A plain list takes a measure as it is. */
export function summaryParts(
  { plan, locale }: PlanContext,
  onTop: Outline["onTop"],
  run: (plan: Plan) => unknown,
): Parts {
  const isDerived = isAggregated(plan) ? plan.groupBy?.length : plan.limit || plan.nth || plan.distinct || plan.steps;
  if (!onTop || !isDerived) return { parts: [] };
  const t = textIn(editText, locale);
  const { step, reach: scope } = onTop;
  const keys = [{ value: undefined, label: t.none }, ...nameOptions(byUsefulness(scope))];
  const addition: Part = {
    kind: t.summarise,
    icon: Layers,
    text: "",
    form: draftForm<{ measure: Measure; group?: Group }>({
      value: { measure: newMeasure(scope, "avg") },
      editor: ({ measure, group }, onChange) => (
        <>
          <p className="text-muted text-xs">{t.summariseHint}</p>
          <MeasureEditor scope={scope} value={measure} onChange={(next) => onChange({ measure: next, group })} />
          <Choice<string | undefined>
            label={t.forEach}
            value={group?.column}
            options={keys}
            onChange={(name) => onChange({ measure, group: name ? groupFor(columnIn(scope, name)) : undefined })}
          />
        </>
      ),
      apply: ({ measure, group }) =>
        run({
          steps: [...(plan.steps ?? []), step],
          table: step.name,
          measures: [measure],
          groupBy: group && [group],
          allRows: plan.allRows,
        }),
    }),
  };
  return { parts: [], addition };
}
