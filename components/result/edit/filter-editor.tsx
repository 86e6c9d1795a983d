import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { valuesOf } from "@/lib/plan/edits";
import { isComparison, OPERATORS } from "@/lib/plan/operators";
import type { Filter } from "@/lib/plan/plan";
import { columnIn, type ReachedColumn } from "@/lib/plan/reach";
import { aggregateWords, PERIOD_NAMES } from "@/lib/plan/words";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import {
  Choice,
  type EditorProps,
  grainOptions,
  NumberField,
  nameOptions,
  opOptions,
  optionsOf,
  Row,
  type Scalar,
  TextField,
} from "./controls";
import { newFilter, opsFor, withOp, withValues } from "./filter-drafts";
import { PickList, ValuePicker } from "./pick-list";
import { editText } from "./text";

const PART_VALUES = { month_of_year: [1, 12], weekday: [1, 7], hour_of_day: [0, 24] } as const;

type ScalarFieldProps = { label: string; column: ReachedColumn; value?: Scalar; onChange(value: Scalar): void };

function ScalarField({ column, ...field }: ScalarFieldProps): ReactNode {
  const t = useText(editText);
  if (!isNumeric(column))
    return <TextField {...field} placeholder={isTemporal(column) ? t.periodExample : undefined} />;
  const exact = (value: number, digits: string): void => field.onChange(/^-?\d{16,}$/.test(digits) ? digits : value);
  return <NumberField {...field} percent={column.format?.style === "percent"} onChange={exact} />;
}

export function PeriodField({ label, value = "", onChange }: Omit<ScalarFieldProps, "column">): ReactNode {
  const t = useText(editText);
  const presets = optionsOf(useText(PERIOD_NAMES));
  const preset = presets.find((option) => option.value === value)?.value ?? "";
  return (
    <>
      <Choice<string>
        label={label}
        value={preset}
        options={[{ value: "", label: t.givenPeriod }, ...presets]}
        onChange={onChange}
      />
      {!preset && <TextField label={t.givenPeriod} value={value} placeholder={t.periodExample} onChange={onChange} />}
    </>
  );
}

function Values({ scope, value: filter, onChange }: EditorProps<Filter>): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const column = columnIn(scope, filter.column);
  const values = valuesOf(filter);
  const { op, part } = filter;
  const set = (...next: Scalar[]): void => onChange(withValues(filter, next));
  const picking = { label: t.values, picked: values, onChange: (next: Scalar[]) => set(...next) };
  const { kind, values: takes } = OPERATORS[op];
  const listed =
    kind === "equality" && (takes === "many" || Boolean(part) || !(isNumeric(column) || isTemporal(column)));
  if (kind === "period") return <PeriodField label={t.period} value={values[0]} onChange={set} />;
  if (listed && part) {
    const [first, length] = PART_VALUES[part];
    const options = Array.from({ length }, (_, at) => ({
      value: first + at,
      label: formatCell(first + at, { type: "integer", grain: part }, locale),
    }));
    return <PickList<Scalar> {...picking} options={options} />;
  }
  if (listed) return <ValuePicker {...picking} datasetId={scope.datasetId} column={column} />;
  const typed: ReachedColumn = part ? { name: part, type: "integer" } : column;
  if (takes !== "two") return <ScalarField label={t.value} column={typed} value={values[0]} onChange={set} />;
  const [from = "", to = ""] = values;
  return (
    <Row>
      <ScalarField label={t.from} column={typed} value={from} onChange={(next) => set(next, to)} />
      <ScalarField label={t.to} column={typed} value={to} onChange={(next) => set(from, next)} />
    </Row>
  );
}

type Operand = Pick<Filter, "aggregate" | "otherColumn" | "result" | "top">;

/** What stands in place of a value: an aggregate, another column or an earlier result. */
function OperandChoice({ scope, value: filter, onChange }: EditorProps<Filter>): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const { column: name, op, or, aggregate, otherColumn, result, top } = filter;
  const column = columnIn(scope, name);
  const ordered = isNumeric(column) || isTemporal(column);
  const comparable = isComparison(op) && ordered && !filter.part;
  if (!comparable && !(aggregate || otherColumn || result)) return null;
  const alike = (other: ReachedColumn): boolean =>
    other.name !== name &&
    (other.name === otherColumn || (ordered && (isNumeric(column) ? isNumeric(other) : isTemporal(other))));
  const aggregates = isNumeric(column) ? (["avg", "median", "min", "max"] as const) : (["min", "max"] as const);
  const options = [
    { value: {}, label: t.aValue },
    ...(result ? [{ value: { result, top }, label: t.earlier(top) }] : []),
    ...aggregates.map((fn) => ({ value: { aggregate: fn }, label: aggregateWords(fn)[locale] })),
    ...scope.columns.filter(alike).map((other) => ({ value: { otherColumn: other.name }, label: other.name })),
  ];
  return (
    <Choice<Operand>
      label={t.comparedWith}
      value={{ aggregate, otherColumn, result, top }}
      options={options}
      onChange={(operand) => onChange({ column: name, op, or, ...operand })}
    />
  );
}

export function FilterEditor(props: EditorProps<Filter>): ReactNode {
  const { scope, value: filter, onChange } = props;
  const t = useText(editText);
  const locale = useLocale();
  const column = columnIn(scope, filter.column);
  const { op, part, aggregate, otherColumn, result } = filter;
  const needsValues = OPERATORS[op].values !== "none" && !(aggregate || otherColumn || result);
  const parts = grainOptions(Object.keys(PART_VALUES) as (keyof typeof PART_VALUES)[], locale);
  return (
    <>
      <Row>
        <Choice
          label={t.column}
          value={filter.column}
          options={nameOptions(scope.columns)}
          onChange={(name) => onChange(newFilter(columnIn(scope, name)))}
        />
        <Choice
          label={t.condition}
          value={op}
          options={opOptions(opsFor(column, filter), locale, isTemporal(column) && !part)}
          onChange={(next) => onChange(withOp(filter, next))}
        />
      </Row>
      <Row>
        {isTemporal(column) && (
          <Choice<Filter["part"]>
            label={t.datePart}
            value={part}
            options={[{ value: undefined, label: t.wholeDate }, ...parts]}
            onChange={(next) => onChange(next ? { column: column.name, op: "eq", part: next } : newFilter(column))}
          />
        )}
        <OperandChoice {...props} />
      </Row>
      {needsValues && <Values key={[filter.column, OPERATORS[op].values === "two", part].join()} {...props} />}
    </>
  );
}
