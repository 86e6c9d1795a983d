import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { COMPARISONS } from "@/lib/plan/operators";
import { TIME_GRAINS } from "@/lib/plan/periods";
import type { Group, Plan } from "@/lib/plan/plan";
import { columnIn, groupFor } from "@/lib/plan/reach";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import {
  Choice,
  type EditorProps,
  grainOptions,
  NumberField,
  nameOptions,
  type Option,
  opOptions,
  Row,
  TextField,
} from "./controls";
import { FormulaField } from "./formula-field";
import { PickList } from "./pick-list";
import { editText } from "./text";

type Item<Key extends "sort" | "calculated"> = NonNullable<Plan[Key]>[number];
type Editing<Value> = Omit<EditorProps<Value>, "scope">;

type GroupDraft = { group: Group; pivot?: boolean };

/** How a date is cut into periods, or a number into bins. */
export function CutEditor({ label, scope, value: group, onChange }: EditorProps<Group> & { label: string }): ReactNode {
  const t = useText(editText);
  const { column: name, grain, bins, binWidth } = group;
  const column = columnIn(scope, name);
  const set = (cut: Omit<Group, "column">): void => onChange({ column: name, ...cut });
  const grains = [
    ...TIME_GRAINS.toReversed(),
    "month_of_year",
    "weekday",
    "hour_of_day",
    "fiscal_year",
    "fiscal_quarter",
  ] as const;
  const suits = (one: string): boolean =>
    one === grain ||
    ((column.type === "datetime" || !one.startsWith("hour")) && (scope.fiscal || !one.startsWith("fiscal")));
  const periods = [...grainOptions(grains.filter(suits), useLocale()), { value: undefined, label: t.eachValue }];
  if (isTemporal(column))
    return (
      <Choice<Group["grain"]> label={label} value={grain} options={periods} onChange={(next) => set({ grain: next })} />
    );
  if (!isNumeric(column)) return null;
  const cuts = [
    { value: {}, label: t.eachValue },
    { value: { bins: bins ?? 10 }, label: t.bins },
    { value: { binWidth: binWidth ?? 10 }, label: t.binWidth },
  ];
  return (
    <Row>
      <Choice<Omit<Group, "column">>
        label={label}
        value={binWidth === undefined ? { bins } : { binWidth }}
        options={cuts}
        onChange={set}
      />
      {binWidth !== undefined && (
        <NumberField label={t.binWidth} value={binWidth} onChange={(next) => set({ binWidth: next })} />
      )}
      {binWidth === undefined && bins !== undefined && (
        <NumberField label={t.bins} count max={200} value={bins} onChange={(next) => set({ bins: next })} />
      )}
    </Row>
  );
}

/** A step's groups can't be a pivot's columns, so there `pivot` is absent. */
export function GroupEditor({ scope, value: { group, pivot }, onChange }: EditorProps<GroupDraft>): ReactNode {
  const t = useText(editText);
  return (
    <>
      <Choice
        label={t.column}
        value={group.column}
        options={nameOptions(scope.columns)}
        onChange={(next) => onChange({ pivot, group: groupFor(columnIn(scope, next)) })}
      />
      <CutEditor label={t.grain} scope={scope} value={group} onChange={(next) => onChange({ pivot, group: next })} />
      {pivot !== undefined && (
        <Checkbox
          label={t.pivot}
          checked={pivot}
          onChange={({ target }) => onChange({ group, pivot: target.checked })}
        />
      )}
    </>
  );
}

export type SortTarget = Pick<Item<"sort">, "column" | "measure">;

export function SortEditor({
  targets,
  value,
  onChange,
}: Editing<Item<"sort">> & { targets: Option<SortTarget>[] }): ReactNode {
  const t = useText(editText);
  const { column, measure = 0, desc = false } = value;
  const orders = [
    { value: true, label: t.descending },
    { value: false, label: t.ascending },
  ];
  return (
    <Row>
      <Choice<SortTarget>
        label={t.sortBy}
        value={column ? { column } : { measure }}
        options={targets}
        onChange={(target) => onChange({ ...target, desc })}
      />
      <Choice label={t.order} value={desc} options={orders} onChange={(next) => onChange({ ...value, desc: next })} />
    </Row>
  );
}

export function LimitEditor({
  keys,
  value,
  onChange,
}: Editing<Pick<Plan, "limit" | "nth" | "limitPer">> & { keys: Option<string>[] }): ReactNode {
  const t = useText(editText);
  const ranked = value.nth !== undefined;
  const amount = value.nth ?? value.limit;
  const set = (place: boolean, next?: number): void =>
    onChange({ ...value, limit: place ? undefined : next, nth: place ? next : undefined });
  const modes = [
    { value: false, label: t.firstRows },
    { value: true, label: t.onePlace },
  ];
  return (
    <>
      <Row>
        <Choice label={t.keep} value={ranked} options={modes} onChange={(next) => set(next, amount)} />
        <NumberField label={ranked ? t.rank : t.rows} count value={amount} onChange={(next) => set(ranked, next)} />
      </Row>
      <Choice<string | undefined>
        label={t.limitPer}
        value={value.limitPer}
        options={[{ value: undefined, label: t.none }, ...keys]}
        onChange={(limitPer) => onChange({ ...value, limitPer })}
      />
    </>
  );
}

export type Threshold = NonNullable<Plan["test"]>;
type MeasureOption = Option<number> & { percent: boolean; numeric: boolean };

/** A condition on a measure. Only a yes/no test, `withOther`, can compare it with another measure. */
export function ThresholdEditor(
  props: Editing<Threshold> & { measures: MeasureOption[]; withOther: boolean },
): ReactNode {
  const { measures, withOther, value: threshold, onChange } = props;
  const t = useText(editText);
  const ops = opOptions(COMPARISONS, useLocale());
  const { measure = 0, op, value, otherMeasure } = threshold;
  const set = (change: Partial<Threshold>): void => onChange({ ...threshold, ...change });
  const operand = { label: t.value, value, onChange: (next: number | string): void => set({ value: next }) };
  return (
    <>
      <Row>
        <Choice
          label={t.measure}
          value={measure}
          options={measures}
          onChange={(next) => set({ measure: next, value: undefined })}
        />
        <Choice label={t.condition} value={op} options={ops} onChange={(next) => set({ op: next })} />
      </Row>
      {withOther && measures.length > 1 && (
        <Choice<number | undefined>
          label={t.comparedWith}
          value={otherMeasure}
          options={[{ value: undefined, label: t.aValue }, ...measures]}
          onChange={(next) => set({ otherMeasure: next, value: undefined })}
        />
      )}
      {otherMeasure === undefined &&
        (measures[measure]?.numeric ? (
          <NumberField key={measure} {...operand} percent={measures[measure].percent} />
        ) : (
          <TextField {...operand} />
        ))}
    </>
  );
}

export function SelectEditor({ scope, value, onChange }: EditorProps<Pick<Plan, "select" | "distinct">>): ReactNode {
  const t = useText(editText);
  const { select = [], distinct = false } = value;
  return (
    <>
      <PickList
        label={t.select}
        optional
        options={nameOptions(scope.columns)}
        picked={select}
        status={select.length === 0 ? t.allColumns : undefined}
        onChange={(next) => onChange({ ...value, select: next })}
      />
      <Checkbox
        label={t.distinct}
        checked={distinct}
        onChange={({ target }) => onChange({ ...value, distinct: target.checked })}
      />
    </>
  );
}

export function CalculatedEditor({ scope, value, onChange }: EditorProps<Item<"calculated">>): ReactNode {
  const t = useText(editText);
  return (
    <>
      <TextField label={t.name} value={value.name} onChange={(name) => onChange({ ...value, name })} />
      <FormulaField
        scope={scope}
        hint={t.formulaHint}
        value={value}
        onChange={(next) => onChange({ ...value, ...next })}
      />
    </>
  );
}
