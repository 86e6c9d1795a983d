import { ArrowDownWideNarrow, ArrowUpNarrowWide, CircleHelp, ListEnd, ListFilter } from "lucide-react";
import { textIn } from "@/components/ui/locale";
import { isAggregated } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import { asWritten, conditionWords } from "@/lib/plan/words";
import { isNumeric } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import { draftForm, type Part } from "./chip";
import { nameOptions, type Option } from "./controls";
import { measureText } from "./measure-editor";
import { LimitEditor, SortEditor, type SortTarget, type Threshold, ThresholdEditor } from "./plan-editors";
import { listParts, type Parts, type PlanContext, singleParts } from "./plan-parts";
import { editText } from "./text";

// The chips for which of a result's rows are shown, and in what order.

/** The columns that rows are told apart by: a plan's groups, or any column of a list. */
function keyOptions({ plan, scope }: PlanContext): Option<string>[] {
  const grouped = new Set(plan.groupBy?.map(({ column }) => column));
  return nameOptions(isAggregated(plan) ? [...grouped].map((name) => ({ name })) : scope.columns);
}

export function sortParts(context: PlanContext): Parts {
  const { plan, scope, locale, change } = context;
  const { sort = [], measures = [] } = plan;
  const t = textIn(editText, locale);
  const targets: Option<SortTarget>[] = [
    ...measures.map((each, measure) => ({ value: { measure }, label: each.as ?? measureText(each, scope, locale) })),
    ...keyOptions(context).map(({ value, label }) => ({ value: { column: value }, label })),
  ];
  const sortable = !isAggregated(plan) || plan.groupBy?.length;
  return listParts(sort, sortable ? { ...targets[0]?.value, desc: true } : undefined, (key, at) => ({
    kind: t.sort,
    icon: key.desc ? ArrowDownWideNarrow : ArrowUpNarrowWide,
    text: `${key.column ?? targets[key.measure ?? 0]?.label} · ${key.desc ? t.descending : t.ascending}`,
    form: draftForm({
      value: key,
      editor: (value, onChange) => <SortEditor {...{ targets, value, onChange }} />,
      apply: (next) => change({ sort: sort.toSpliced(at, 1, next) }),
    }),
    remove: () => change({ sort: sort.toSpliced(at, 1) }),
  }));
}

export function limitParts(context: PlanContext): Parts {
  const { plan, locale, change } = context;
  const { limit = 10, limitPer, nth } = plan;
  const present = plan.limit ?? nth;
  const t = textIn(editText, locale);
  if (!present && isAggregated(plan) && !plan.groupBy?.length) return { parts: [] };
  return singleParts(present, {
    kind: t.limit,
    icon: ListEnd,
    text: (nth ? t.place(nth) : t.first(limit)) + (limitPer ? t.within(limitPer) : ""),
    form: draftForm<Plan>({
      value: { limit: nth ? undefined : limit, nth, limitPer },
      editor: (value, onChange) => <LimitEditor keys={keyOptions(context)} {...{ value, onChange }} />,
      apply: change,
    }),
    remove: () => change({ limit: undefined, nth: undefined, limitPer: undefined }),
  });
}

/** Filters on measures, then the yes/no test. */
export function thresholdParts({ plan, columns, scope, locale, change }: PlanContext): Parts {
  const { having = [], test } = plan;
  const t = textIn(editText, locale);
  const measures = (plan.measures ?? []).map((measure, value) => {
    // A measure that shows a change is tested on the change.
    const derived = /^(change|yoy)/.test(measure.show ?? "") ? measure.show : undefined;
    const style = columns.find((column) => column.measure === value && column.derived === derived);
    const label = measure.as ?? measureText(measure, scope, locale);
    return { value, label, style, numeric: !style || isNumeric(style), percent: style?.format?.style === "percent" };
  });
  function part(threshold: Threshold, withOther: boolean, put: (next?: Threshold) => Plan): Part {
    const { label = "", style = { type: "number" as const } } = measures[threshold.measure ?? 0] ?? {};
    const operand = measures[threshold.otherMeasure ?? -1]?.label ?? formatCell(threshold.value ?? null, style, locale);
    return {
      kind: withOther ? t.test : t.having,
      icon: withOther ? CircleHelp : ListFilter,
      text: conditionWords(asWritten(label), threshold.op, [asWritten(operand)])[locale],
      form: draftForm({
        value: threshold,
        editor: (value, onChange) => <ThresholdEditor {...{ measures, withOther, value, onChange }} />,
        apply: (next) => change(put(next)),
      }),
      remove: () => change(put()),
    };
  }
  const { parts, addition } = listParts<Threshold>(
    having,
    plan.groupBy?.length ? { op: "gt" } : undefined,
    (threshold, at) =>
      part(threshold, false, (next) => ({
        having: having.toSpliced(at, 1, ...(next ? [{ ...next, value: next.value ?? 0 }] : [])),
      })),
  );
  return { parts: test ? [...parts, part(test, true, (next) => ({ test: next }))] : parts, addition };
}
