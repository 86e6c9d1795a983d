"use client";

import { type ReactNode, useState } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { AGGREGATES, dividesByPeriods, isAggregate, isDivisible, takesType } from "@/lib/plan/functions";
import { TIME_GRAINS } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import type { Reach } from "@/lib/plan/reach";
import { readMeasure } from "@/lib/plan/reading";
import { fnName, grainName, measureWords, SHOW_NAMES } from "@/lib/plan/words";
import { isNumeric, isTemporal, namesIdentifier } from "@/lib/present/column-kind";
import type { Locale } from "@/lib/present/locale";
import { Choice, type EditorProps, NumberField, nameOptions, optionsOf, Row, TextField } from "./controls";
import { FilterChips } from "./filter-chips";
import { FormulaField, isArithmetic } from "./formula-field";
import { editText } from "./text";

type Fn = Measure["fn"];
type Divisor = Pick<Measure, "per" | "perFn">;

export function measureText(measure: Measure, { columns }: Reach, locale: Locale): string {
  if (measure.as && measure.formula && !isArithmetic(measure.formula)) return measure.as;
  const text = readMeasure(measure, columns)[locale];
  return measure.as && measure.as !== text ? editText.chip(measure.as, text)[locale] : text;
}

function subjects({ columns, metrics }: Reach, fn: Fn): string[] {
  if (fn === "metric") return metrics;
  return columns.filter((column) => isAggregate(fn) && takesType(fn, column.type)).map(({ name }) => name);
}

function divisorsOf(scope: Reach, fn: Fn): (Divisor & { per: string })[] {
  if (!isDivisible(fn)) return [];
  const dates = dividesByPeriods(fn) ? scope.columns.filter(isTemporal) : [];
  return [
    ...dates.flatMap(({ name, type }) =>
      TIME_GRAINS.filter((grain) => grain !== "hour" || type === "datetime").map((perFn) => ({ per: name, perFn })),
    ),
    ...scope.columns.filter(isNumeric).map(({ name }) => ({ per: name })),
    ...scope.columns.map(({ name }) => ({ per: name, perFn: "count_distinct" as const })),
  ];
}

/** Keeps what the new calculation can use. */
function withFn(scope: Reach, measure: Measure, fn: Fn): Measure {
  const names = subjects(scope, fn);
  const amounts = scope.columns.filter((column) => isNumeric(column) && !namesIdentifier(column.name));
  const likely = (amounts.find((column) => column.fn) ?? amounts[0])?.name;
  const column = [measure.column, likely, names[0]].find((name) => name && names.includes(name));
  const divisible = divisorsOf(scope, fn).some(({ perFn = "sum" }) => perFn === (measure.perFn ?? "sum"));
  return {
    ...measure,
    fn,
    column: fn === "count" || fn === "rate" ? undefined : column,
    formula: fn === "formula" ? (measure.formula ?? "") : undefined,
    format: fn === "formula" ? measure.format : undefined,
    p: fn === "percentile" ? (measure.p ?? 90) : undefined,
    ...(divisible ? {} : { per: undefined, perFn: undefined }),
  };
}

export function newMeasure(scope: Reach, fn: Fn = "sum"): Measure {
  return withFn(scope, { fn: "count" }, scope.columns.some(isNumeric) ? fn : "count");
}

/** `inPlan` adds the fields that only a plan's measure has: its name, and a column derived from it. */
export function MeasureEditor({
  scope,
  value,
  onChange,
  inPlan,
}: EditorProps<Measure> & { inPlan?: boolean }): ReactNode {
  const t = useText(editText);
  const shows = optionsOf(useText(SHOW_NAMES));
  const { fn, column, p, per, perFn, filters = [], show, window, as } = value;
  const locale = useLocale();
  const fns = ([...AGGREGATES, "rate", "metric", "formula"] as const)
    .filter((one) => one === fn || one === "rate" || one === "formula" || subjects(scope, one).length > 0)
    .map((one) => ({ value: one, label: fnName(one)[locale] }));
  // A name given to the old calculation would mislabel the new one.
  const [firstName] = useState(as);
  const recalculate = (next: Measure): void => onChange(as === firstName ? { ...next, as: undefined } : next);
  const set = (change: Partial<Measure>): void => onChange({ ...value, ...change });
  const none = { value: undefined, label: t.none };
  const divisors = divisorsOf(scope, fn).map((by) => {
    const { per: name, perFn: of = "sum" } = by;
    const label = isAggregate(of)
      ? measureWords({ fn: of, column: name })[locale]
      : t.periodsOf(grainName(of)[locale], name);
    return { value: by, label };
  });
  const columns = nameOptions(subjects(scope, fn).map((name) => ({ name })));
  return (
    <>
      <Row>
        <Choice
          label={t.calculation}
          value={fn}
          options={fns}
          onChange={(next) => recalculate(withFn(scope, value, next))}
        />
        {fn !== "formula" && (fn !== "rate" || column) && (
          <Choice<string | undefined>
            label={fn === "metric" ? t.name : t.column}
            value={column}
            options={fn === "count" ? [{ value: undefined, label: t.rows }, ...columns] : columns}
            onChange={(next) => recalculate({ ...value, column: next })}
          />
        )}
      </Row>
      {fn === "formula" && <FormulaField scope={scope} hint={t.measureFormulaHint} value={value} onChange={set} />}
      {fn === "percentile" && (
        <NumberField label="P (0–100)" value={p} max={100} onChange={(next) => recalculate({ ...value, p: next })} />
      )}
      {isDivisible(fn) && (
        <Choice<Divisor>
          label={t.per}
          value={{ per, perFn: perFn === "sum" ? undefined : perFn }}
          options={[{ value: {}, label: t.none }, ...divisors]}
          onChange={(next) => recalculate({ ...value, per: next.per, perFn: next.perFn })}
        />
      )}
      <div className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{t.onlyRows}</span>
        <FilterChips
          scope={scope}
          filters={filters}
          onChange={(next) => recalculate({ ...value, filters: next.length > 0 ? next : undefined })}
        />
      </div>
      {inPlan && (
        <Row>
          <Choice<Measure["show"]>
            label={t.show}
            value={show}
            options={[none, ...shows]}
            onChange={(next) => set({ show: next, window: next === "moving_avg" ? (window ?? 3) : undefined })}
          />
          <TextField label={t.name} optional value={as} onChange={(next) => set({ as: next || undefined })} />
        </Row>
      )}
      {show === "moving_avg" && (
        <NumberField label={t.window} count max={366} value={window ?? 3} onChange={(next) => set({ window: next })} />
      )}
    </>
  );
}
