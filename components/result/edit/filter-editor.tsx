import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { valuesOf } from "@/lib/plan/edits";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { formatCell } from "@/lib/present/format";
import { Choice, NumberField, nameOptions, optionsOf, Row, TextField } from "./controls";
import { isComparison, newFilter, opsFor, withOp, withValues } from "./filter-drafts";
import { PickList, ValuePicker } from "./pick-list";
import { columnIn, type EditorProps, type Scalar, type ScopeColumn } from "./scope";
import { editText } from "./text";
import { fnWords, grainWords, opWords, periodWords } from "./words";

const PART_VALUES = { month_of_year: [1, 12], weekday: [1, 7], hour_of_day: [0, 24] } as const;

type ScalarFieldProps = { label: string; column: ScopeColumn; value?: Scalar; onChange(value: Scalar): void };

function ScalarField({ column, ...field }: ScalarFieldProps): ReactNode {
  const t = useText(editText);
  if (!isNumeric(column))
    return <TextField {...field} placeholder={isTemporal(column) ? t.periodExample : undefined} />;
  const exact = (value: number, digits: string): void => field.onChange(/^-?\d{16,}$/.test(digits) ? digits : value);
  return <NumberField {...field} percent={column.format?.style === "percent"} onChange={exact} />;
}

export function PeriodField({ label, value = "", onChange }: Omit<ScalarFieldProps, "column">): ReactNode {
  const t = useText(editText);
  const presets = optionsOf(useText(periodWords));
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
  const listed =
    op === "in" ||
    op === "not_in" ||
    ((op === "eq" || op === "ne") && Boolean(part || !(isNumeric(column) || isTemporal(column))));
  if (op === "period") return <PeriodField label={t.period} value={values[0]} onChange={set} />;
  if (listed && part) {
    const [first, length] = PART_VALUES[part];
    const options = Array.from({ length }, (_, at) => ({
      value: first + at,
      label: formatCell(first + at, { type: "integer", grain: part }, locale),
    }));
    return <PickList<Scalar> {...picking} options={options} />;
  }
  if (listed) return <ValuePicker {...picking} datasetId={scope.datasetId} column={column} />;
  const typed: ScopeColumn = part ? { name: part, type: "integer" } : column;
  if (op !== "between") return <ScalarField label={t.value} column={typed} value={values[0]} onChange={set} />;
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
  const fns = useText(fnWords);
  const { column: name, op, or, aggregate, otherColumn, result, top } = filter;
  const column = columnIn(scope, name);
  const ordered = isNumeric(column) || isTemporal(column);
  const comparable = isComparison(op) && ordered && !filter.part;
  if (!comparable && !(aggregate || otherColumn || result)) return null;
  const alike = (other: ScopeColumn): boolean =>
    other.name !== name &&
    (other.name === otherColumn || (ordered && (isNumeric(column) ? isNumeric(other) : isTemporal(other))));
  const aggregates = isNumeric(column) ? (["avg", "median", "min", "max"] as const) : (["min", "max"] as const);
  const options = [
    { value: {}, label: t.aValue },
    ...(result ? [{ value: { result, top }, label: t.earlier(top) }] : []),
    ...aggregates.map((fn) => ({ value: { aggregate: fn }, label: t.its(fns[fn]) })),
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
  const grains = useText(grainWords);
  const column = columnIn(scope, filter.column);
  const { op, part, aggregate, otherColumn, result } = filter;
  const needsValues = op !== "blank" && op !== "not_blank" && !(aggregate || otherColumn || result);
  const parts = optionsOf(grains, Object.keys(PART_VALUES) as (keyof typeof PART_VALUES)[]);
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
          options={optionsOf(useText(opWords), opsFor(column, filter))}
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
      {needsValues && <Values key={[filter.column, op === "between", part].join()} {...props} />}
    </>
  );
}
