import type { ReactNode } from "react";
import { chatText } from "@/components/chat/text";
import type { TableRef } from "@/components/import/table-api";
import { Choice, nameOptions } from "@/components/result/edit/controls";
import { FilterChips } from "@/components/result/edit/filter-chips";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import type { ColumnSchema, TableSchema } from "@/lib/datasets/dataset";
import type { CleanStep } from "@/lib/plan/plan";
import { BucketFields } from "./bucket-fields";
import { suits } from "./new-step";
import { Lines, Ticks, Words } from "./step-controls";
import { cleaningText } from "./text";

const PARTS = ["domain", "before", "after", "first", "last", "number", "pattern"] as const;
const TYPES = ["text", "number", "integer", "date", "datetime"] as const;

type Props = {
  table: TableRef;
  tables: TableSchema[];
  columns: ColumnSchema[];
  step: CleanStep;
  onChange(step: CleanStep): void;
};

/** The form of a step, which works on these `columns`. */
export function StepFields({ table, tables, columns, step, onChange }: Props): ReactNode {
  const [t, typeNames] = [useText(cleaningText), useText(chatText)];
  const put = (part: Partial<CleanStep>): void => onChange({ ...step, ...part });
  const subject = (
    <Choice
      label={t.column}
      value={step.column ?? ""}
      options={nameOptions(columns.filter((one) => suits(step.op, one)))}
      onChange={(column) => put({ column, spellings: undefined, apart: undefined })}
    />
  );
  const name = (label: string): ReactNode => (
    <Words label={label} value={step.as?.[0]} onChange={(one) => put({ as: one ? [one] : undefined })} />
  );
  const value = (label: string, hint?: string): ReactNode => (
    <Words {...{ label, hint }} value={step.value?.toString()} onChange={(one) => put({ value: one })} />
  );
  const separator = <Words label={t.separator} value={step.separator} onChange={(one) => put({ separator: one })} />;
  const stored = tables.find((one) => one.name === table.table)?.columns ?? [];
  const reached = columns.map((one) => ({
    ...one,
    origin: stored.some((own) => own.name === one.name) ? { table: table.table, column: one.name } : undefined,
  }));
  const scope = { ...table, columns: reached, metrics: [], defaultFilters: [], fiscal: false, joins: [] };
  const filters = (label: string): ReactNode => (
    <div className="flex basis-full flex-col gap-1">
      <span className="font-medium text-muted text-xs">{label}</span>
      <FilterChips scope={scope} filters={step.filters ?? []} onChange={(next) => put({ filters: next })} />
    </div>
  );
  const others = tables.filter((one) => one.name !== table.table && !one.saved);
  const theirs = others.find((one) => one.name === step.from)?.columns.filter(({ saved }) => !saved) ?? [];
  const partWords = { before: t.separator, after: t.separator, first: t.length, last: t.length, pattern: t.pattern };
  const partLabel = partWords[step.part as keyof typeof partWords];

  const fields: Record<CleanStep["op"], ReactNode> = {
    dedupe: (
      <>
        <Ticks
          label={t.sameIn}
          hint={t.sameInHint}
          columns={columns}
          value={step.columns ?? []}
          onChange={(next) => put({ columns: next })}
        />
        {step.columns?.[0] && (
          <Choice
            label={t.keepWhich}
            value={step.keep ?? "first"}
            options={[
              { value: "first" as const, label: t.first },
              { value: "last" as const, label: t.last },
            ]}
            onChange={(keep) => put({ keep })}
          />
        )}
        {step.columns?.[0] && (
          <Choice
            label={t.orderedBy}
            value={step.column ?? ""}
            options={[{ value: "", label: t.fileOrder }, ...nameOptions(columns)]}
            onChange={(one) => put({ column: one || undefined })}
          />
        )}
      </>
    ),
    merge: subject,
    replace: (
      <>
        {subject}
        <Lines
          label={t.oldValues}
          hint={t.onePerLine}
          value={(step.values ?? []).map(String)}
          onChange={(values) => put({ values })}
        />
        {value(t.newValue, t.orBlank)}
        {filters(t.inRows)}
      </>
    ),
    fill: (
      <>
        {subject}
        {step.value !== undefined && (
          <Words label={t.fillWith} value={String(step.value)} onChange={(one = "") => put({ value: one })} />
        )}
        <Checkbox
          className="basis-full"
          label={t.valueAbove}
          checked={step.value === undefined}
          onChange={({ target }) => put({ value: target.checked ? undefined : "" })}
        />
      </>
    ),
    split: (
      <>
        {subject}
        {separator}
        <Lines label={t.newColumns} hint={t.onePerLine} value={step.as ?? []} onChange={(as) => put({ as })} />
      </>
    ),
    unlist: (
      <>
        {subject}
        {separator}
      </>
    ),
    extract: (
      <>
        {subject}
        <Choice
          label={t.part}
          value={step.part ?? "domain"}
          options={PARTS.map((one) => ({ value: one, label: t.partName(one) }))}
          onChange={(part) => put({ part, value: undefined })}
        />
        {partLabel && value(partLabel)}
        {name(t.newColumn)}
      </>
    ),
    bucket: (
      <>
        {subject}
        {name(t.newColumn)}
        <BucketFields buckets={step.buckets ?? []} onChange={(buckets) => put({ buckets })} />
      </>
    ),
    formula: (
      <>
        {name(t.newColumn)}
        <Words
          wide
          label={t.formula}
          hint={t.formulaHint}
          value={step.formula}
          onChange={(one) => put({ formula: one })}
        />
      </>
    ),
    rename: (
      <>
        {subject}
        {name(t.newName)}
      </>
    ),
    retype: (
      <>
        {subject}
        <Choice
          label={t.type}
          value={step.type ?? "text"}
          options={TYPES.map((one) => ({ value: one, label: typeNames[one] }))}
          onChange={(type) => put({ type })}
        />
      </>
    ),
    hide: (
      <Ticks
        label={t.columns}
        columns={columns}
        value={step.columns ?? []}
        onChange={(next) => put({ columns: next })}
      />
    ),
    drop: filters(t.dropWhere),
    lookup: (
      <>
        {subject}
        <Choice
          label={t.from}
          value={step.from ?? ""}
          options={nameOptions(others)}
          onChange={(from) => put({ from, match: undefined, columns: [] })}
        />
        {step.from && (
          <Choice
            label={t.matches}
            value={step.match ?? (theirs.some((one) => one.name === step.column) ? String(step.column) : "")}
            options={nameOptions(theirs)}
            onChange={(match) => put({ match })}
          />
        )}
        {step.from && (
          <Ticks
            label={t.bring}
            columns={theirs}
            value={step.columns ?? []}
            onChange={(next) => put({ columns: next })}
          />
        )}
      </>
    ),
  };
  return <div className="flex flex-wrap items-start gap-3 *:min-w-40">{fields[step.op]}</div>;
}
