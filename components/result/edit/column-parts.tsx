import {
  Columns3,
  LayoutGrid,
  type LucideIcon,
  Palette,
  Rows3,
  Sigma,
  SquareFunction,
  SquareSigma,
} from "lucide-react";
import { textIn } from "@/components/ui/locale";
import { isAggregated, withCalculated, withGroup, withoutMeasure } from "@/lib/plan/edits";
import type { Measure, Plan } from "@/lib/plan/plan";
import { byUsefulness, groupFor } from "@/lib/plan/reach";
import { readGroup, readNames } from "@/lib/plan/reading";
import { draftForm } from "./chip";
import { Choice, nameOptions } from "./controls";
import { isArithmetic } from "./formula-field";
import { MeasureEditor, measureText, newMeasure } from "./measure-editor";
import { CalculatedEditor, GroupEditor, SelectEditor } from "./plan-editors";
import { listParts, type Parts, type PlanContext, singleParts } from "./plan-parts";
import { editText } from "./text";

// The chips for what a result's columns are.

export function measureParts({ plan, scope, locale, change }: PlanContext): Parts {
  const { measures = [] } = plan;
  // A grouping needs a measure, so its last one could only be replaced by a count.
  const removable = measures.length > 1 || !plan.groupBy?.length || measures[0]?.fn !== "count";
  return listParts<Measure>(measures, newMeasure(scope), (measure, at) => ({
    kind: textIn(editText, locale).measure,
    icon: Sigma,
    text: measureText(measure, scope, locale),
    form: draftForm({
      value: measure,
      editor: (value, onChange) => <MeasureEditor inPlan {...{ scope, value, onChange }} />,
      apply: (next) => change({ measures: measures.toSpliced(at, 1, next) }),
    }),
    remove: removable ? () => change(withoutMeasure(plan, at)) : undefined,
  }));
}

export function groupParts({ plan, scope, locale, change }: PlanContext): Parts {
  const t = textIn(editText, locale);
  const { groupBy = [] } = plan;
  const unused = byUsefulness(scope).find(({ name }) => !groupBy.some(({ column }) => column === name));
  return listParts(groupBy, unused && groupFor(unused), (group, at) => {
    const pivot = "name" in plan ? undefined : plan.pivot === group.column;
    return {
      kind: t.group,
      icon: pivot ? Columns3 : Rows3,
      text: t.by(readGroup(group)[locale]) + (pivot ? ` · ${t.pivot}` : ""),
      form: draftForm({
        value: { group, pivot },
        editor: (value, onChange) => <GroupEditor {...{ scope, value, onChange }} />,
        apply(next) {
          const other = pivot ? undefined : plan.pivot;
          return change({ ...withGroup(plan, at, next.group), pivot: next.pivot ? next.group.column : other });
        },
      }),
      remove: () => change(withGroup(plan, at, undefined)),
    };
  });
}

export function selectParts({ plan, scope, locale, change }: PlanContext): Parts {
  const t = textIn(editText, locale);
  const { select, distinct } = plan;
  if (isAggregated(plan)) return { parts: [] };
  return singleParts(true, {
    kind: t.select,
    icon: Columns3,
    text: (select?.length ? readNames(select)[locale] : t.allColumns) + (distinct ? ` · ${t.distinct}` : ""),
    form: draftForm<Plan>({
      value: { select, distinct },
      editor: (value, onChange) => <SelectEditor {...{ scope, value, onChange }} />,
      apply: change,
    }),
    remove: select?.length || distinct ? () => change({ select: undefined, distinct: undefined }) : undefined,
  });
}

export function calculatedParts({ plan, scope, locale, change }: PlanContext): Parts {
  const { calculated = [] } = plan;
  return listParts(calculated, { name: "", formula: "" }, (column, at) => ({
    kind: textIn(editText, locale).calculated,
    icon: SquareFunction,
    text: isArithmetic(column.formula) ? `${column.name} = ${column.formula}` : column.name,
    form: draftForm({
      value: column,
      editor: (value, onChange) => <CalculatedEditor {...{ scope, value, onChange }} />,
      apply: (next) => change(withCalculated(plan, at, next)),
    }),
    remove: () => change({ calculated: calculated.toSpliced(at, 1) }),
  }));
}

export function totalsParts({ plan, locale, change }: PlanContext): Parts {
  const kind = textIn(editText, locale).totals;
  if (!plan.groupBy?.length || plan.test) return { parts: [] };
  return singleParts(plan.totals, {
    kind,
    icon: SquareSigma,
    text: kind,
    add: () => change({ totals: true }),
    remove: () => change({ totals: undefined }),
  });
}

const CHANNEL_ICONS: Record<"color" | "facet", LucideIcon> = { color: Palette, facet: LayoutGrid };

/** The column that a chart is coloured by, or split into small multiples by. */
export function channelParts(channel: "color" | "facet", { plan, scope, locale, change }: PlanContext): Parts {
  const kind = textIn(editText, locale)[channel];
  const current = plan.chart?.[channel];
  const options = nameOptions(byUsefulness(scope));
  const column = current ?? options.find(({ value }) => value !== plan.groupBy?.[0]?.column)?.value;
  if (!column || (!current && isAggregated(plan) && !plan.groupBy?.length)) return { parts: [] };
  const put = (next?: string): Promise<void> => change({ chart: { ...plan.chart, [channel]: next } });
  return singleParts(current, {
    kind,
    icon: CHANNEL_ICONS[channel],
    text: textIn(editText, locale).chip(kind, column),
    form: draftForm({
      value: column,
      editor: (value, onChange) => <Choice label={kind} {...{ value, options, onChange }} />,
      apply: put,
    }),
    remove: () => put(),
  });
}
