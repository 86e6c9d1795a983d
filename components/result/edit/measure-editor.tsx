"use client";

import { type ReactNode, useState } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { TIME_GRAINS } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric, isTemporal, namesIdentifier } from "@/lib/present/column-kind";
import { Choice, NumberField, nameOptions, optionsOf, Row, TextField } from "./controls";
import { describer } from "./describe";
import { FilterChips } from "./filter-chips";
import type { EditorProps, EditScope } from "./scope";
import { editText } from "./text";
import { fnWords, showWords } from "./words";

type Fn = Measure["fn"];
type Divisor = Pick<Measure, "per" | "perFn">;

const ANY_COLUMN: Fn[] = ["count", "count_distinct", "min", "max"];
const DIVISIBLE: Fn[] = ["sum", "count", "count_distinct"];

function subjects({ columns, metrics }: EditScope, fn: Fn): string[] {
  if (fn === "metric") return metrics;
  return columns.filter((column) => ANY_COLUMN.includes(fn) || isNumeric(column)).map(({ name }) => name);
}

/** Distinct values can't be divided by periods: those of a year, over twelve, are not those of an average month. */
function divisorsOf(scope: EditScope, fn: Fn): (Divisor & { per: string })[] {
  if (!DIVISIBLE.includes(fn)) return [];
  const dates = fn === "count_distinct" ? [] : scope.columns.filter(isTemporal);
  return [
    ...dates.flatMap(({ name, type }) =>
      TIME_GRAINS.filter((grain) => grain !== "hour" || type === "datetime").map((perFn) => ({ per: name, perFn })),
    ),
    ...subjects(scope, "sum").map((per) => ({ per })),
    ...scope.columns.map(({ name }) => ({ per: name, perFn: "count_distinct" as const })),
  ];
}

/** Keeps what the new calculation can use. */
function withFn(scope: EditScope, measure: Measure, fn: Fn): Measure {
  const names = subjects(scope, fn);
  const likely = scope.columns.find((column) => isNumeric(column) && !namesIdentifier(column.name))?.name;
  const column = [measure.column, likely, names[0]].find((name) => name && names.includes(name));
  const divisible = divisorsOf(scope, fn).some(({ perFn = "sum" }) => perFn === (measure.perFn ?? "sum"));
  return {
    ...measure,
    fn,
    column: fn === "count" || fn === "rate" ? undefined : column,
    p: fn === "percentile" ? (measure.p ?? 90) : undefined,
    ...(divisible ? {} : { per: undefined, perFn: undefined }),
  };
}

export function newMeasure(scope: EditScope): Measure {
  return withFn(scope, { fn: "count" }, scope.columns.some(isNumeric) ? "sum" : "count");
}

/** `inPlan` adds the fields that only a plan's measure has: its name, and a column derived from it. */
export function MeasureEditor({
  scope,
  value,
  onChange,
  inPlan,
}: EditorProps<Measure> & { inPlan?: boolean }): ReactNode {
  const t = useText(editText);
  const shows = optionsOf(useText(showWords));
  const { fn, column, p, per, perFn, filters = [], show, window, as } = value;
  const fns = optionsOf(useText(fnWords)).filter(
    (option) => option.value === fn || option.value === "rate" || subjects(scope, option.value).length > 0,
  );
  // A name given to the old calculation would mislabel the new one.
  const [firstName] = useState(as);
  const recalculate = (next: Measure): void => onChange(as === firstName ? { ...next, as: undefined } : next);
  const set = (change: Partial<Measure>): void => onChange({ ...value, ...change });
  const none = { value: undefined, label: t.none };
  const describe = describer(scope, useLocale());
  const divisors = divisorsOf(scope, fn).map((by) => ({ value: by, label: describe.divisor(by.per, by.perFn) }));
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
        {(fn !== "rate" || column) && (
          <Choice<string | undefined>
            label={fn === "metric" ? t.name : t.column}
            value={column}
            options={fn === "count" ? [{ value: undefined, label: t.rows }, ...columns] : columns}
            onChange={(next) => recalculate({ ...value, column: next })}
          />
        )}
      </Row>
      {fn === "percentile" && (
        <NumberField label="P (0–100)" value={p} max={100} onChange={(next) => recalculate({ ...value, p: next })} />
      )}
      {DIVISIBLE.includes(fn) && (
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
