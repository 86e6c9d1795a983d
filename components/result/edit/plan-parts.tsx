import {
  ArrowDownWideNarrow,
  ArrowUpNarrowWide,
  CircleHelp,
  Columns3,
  LayoutGrid,
  ListEnd,
  ListFilter,
  type LucideIcon,
  Palette,
  Rows3,
  Sigma,
  SquareFunction,
} from "lucide-react";
import { textIn } from "@/components/ui/locale";
import { isNumeric } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { isAggregated, withGroup, withoutMeasure } from "@/lib/present/plan-edits";
import type { Measure, Plan } from "@/lib/query/plan";
import type { ResultColumn } from "@/lib/results/result";
import { draftForm, type Part } from "./chip";
import { Choice, nameOptions, type Option } from "./controls";
import { describer } from "./describe";
import { MeasureEditor, newMeasure } from "./measure-editor";
import {
  CalculatedEditor,
  GroupEditor,
  LimitEditor,
  SelectEditor,
  SortEditor,
  type SortTarget,
  type Threshold,
  ThresholdEditor,
} from "./plan-editors";
import { byUsefulness, type EditScope, groupFor } from "./scope";
import { editText } from "./text";
import { opWords } from "./words";

export type PlanContext = {
  plan: Plan;
  /** The columns that the plan gave. */
  columns: ResultColumn[];
  scope: EditScope;
  locale: Locale;
  /** Runs the plan with these parts replaced. */
  change(parts: Plan): Promise<void>;
};

/** The chips of one sort that a plan has, and the one that can be added. */
export type Parts = { parts: Part[]; addition?: Part };

/** `part` makes the chip at an index; past the end, applying it adds an item. */
function listParts<Item>(items: Item[], fresh: Item | undefined, part: (item: Item, at: number) => Part): Parts {
  return { parts: items.map(part), addition: fresh && part(fresh, items.length) };
}

function singleParts(present: unknown, part: Part): Parts {
  return present ? { parts: [part] } : { parts: [], addition: part };
}

/** The columns that rows are told apart by: a plan's groups, or any column of a list. */
function keyOptions({ plan, scope }: PlanContext): Option<string>[] {
  const grouped = new Set(plan.groupBy?.map(({ column }) => column));
  return nameOptions(isAggregated(plan) ? [...grouped].map((name) => ({ name })) : scope.columns);
}

export function measureParts({ plan, scope, locale, change }: PlanContext): Parts {
  const { measures = [] } = plan;
  const describe = describer(scope, locale);
  // A grouping needs a measure, so its last one could only be replaced by a count.
  const removable = measures.length > 1 || !plan.groupBy?.length || measures[0]?.fn !== "count";
  return listParts<Measure>(measures, newMeasure(scope), (measure, at) => ({
    kind: textIn(editText, locale).measure,
    icon: Sigma,
    text: describe.measure(measure),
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
    const pivot = plan.pivot === group.column;
    return {
      kind: t.group,
      icon: pivot ? Columns3 : Rows3,
      text: t.by(describer(scope, locale).grouping(group)) + (pivot ? ` · ${t.pivot}` : ""),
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

export function sortParts(context: PlanContext): Parts {
  const { plan, scope, locale, change } = context;
  const { sort = [], measures = [] } = plan;
  const t = textIn(editText, locale);
  const targets: Option<SortTarget>[] = [
    ...measures.map((each, measure) => ({ value: { measure }, label: describer(scope, locale).measure(each) })),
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
  const { limit = 10, limitPer } = plan;
  const t = textIn(editText, locale);
  if (!plan.limit && isAggregated(plan) && !plan.groupBy?.length) return { parts: [] };
  return singleParts(plan.limit, {
    kind: t.limit,
    icon: ListEnd,
    text: t.first(limit, limitPer),
    form: draftForm<Plan>({
      value: { limit, limitPer },
      editor: (value, onChange) => <LimitEditor keys={keyOptions(context)} {...{ value, onChange }} />,
      apply: change,
    }),
    remove: () => change({ limit: undefined, limitPer: undefined }),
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
    const label = describer(scope, locale).measure(measure);
    return { value, label, style, numeric: !style || isNumeric(style), percent: style?.format?.style === "percent" };
  });
  function part(threshold: Threshold, withOther: boolean, put: (next?: Threshold) => Plan): Part {
    const { label, style = { type: "number" as const } } = measures[threshold.measure ?? 0] ?? {};
    const operand = measures[threshold.otherMeasure ?? -1]?.label ?? formatCell(threshold.value ?? null, style, locale);
    return {
      kind: withOther ? t.test : t.having,
      icon: withOther ? CircleHelp : ListFilter,
      text: `${label} ${textIn(opWords, locale)[threshold.op]} ${operand}`,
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

export function selectParts({ plan, scope, locale, change }: PlanContext): Parts {
  const t = textIn(editText, locale);
  const { select, distinct } = plan;
  if (isAggregated(plan)) return { parts: [] };
  return singleParts(true, {
    kind: t.select,
    icon: Columns3,
    text:
      (select?.length ? describer(scope, locale).names(select) : t.allColumns) + (distinct ? ` · ${t.distinct}` : ""),
    form: draftForm<Plan>({
      value: { select, distinct },
      editor: (value, onChange) => <SelectEditor {...{ scope, value, onChange }} />,
      apply: change,
    }),
    remove: select?.length || distinct ? () => change({ select: undefined, distinct: undefined }) : undefined,
  });
}

export function calculatedParts({ plan, locale, change }: PlanContext): Parts {
  const { calculated = [] } = plan;
  return listParts(calculated, { name: "", formula: "" }, (column, at) => ({
    kind: textIn(editText, locale).calculated,
    icon: SquareFunction,
    text: `${column.name} = ${column.formula}`,
    form: draftForm({
      value: column,
      editor: (value, onChange) => <CalculatedEditor {...{ value, onChange }} />,
      apply: (next) => change({ calculated: calculated.toSpliced(at, 1, next) }),
    }),
    remove: () => change({ calculated: calculated.toSpliced(at, 1) }),
  }));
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
