import { type ReactNode, useEffect } from "react";
import { Field, Input } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { TIME_GRAINS } from "@/lib/plan/periods";
import type { Group, Measure } from "@/lib/plan/plan";
import { columnIn, groupFor, type Reach } from "@/lib/plan/reach";
import { readGroup, readMeasure, readNames, readPeriod } from "@/lib/plan/reading";
import { asWritten, bilingual, grainName, valueWords } from "@/lib/plan/words";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import type { ToolArgs } from "@/lib/present/drill-calls";
import type { Bilingual } from "@/lib/present/locale";
import type { Outline } from "@/lib/tools/outline";
import type { Argument } from "@/lib/tools/tool";
import { Choice, type EditorProps, grainOptions, NumberField, nameOptions, optionsOf, type Scalar } from "./controls";
import { PeriodField } from "./filter-editor";
import { MeasureEditor, newMeasure } from "./measure-editor";
import { PickList, ValuePicker } from "./pick-list";
import { CutEditor } from "./plan-editors";
import { editText } from "./text";

// The server has checked the call, so each argument has the type that its tool declares.

const COLUMN_TESTS = { column: () => true, numberColumn: isNumeric, timeColumn: isTemporal };

function groupsIn(value: unknown): Group[] {
  return ([value ?? []].flat() as (Group | string)[]).map((one) => (typeof one === "string" ? { column: one } : one));
}

export function readArgument(argument: Argument, value: unknown, { columns }: Reach): Bilingual {
  switch (argument.type) {
    case "measure":
      return readMeasure(value as Measure, columns);
    case "period":
    case "day":
      return readPeriod(String(value));
    case "grain":
      return grainName(value as NonNullable<Group["grain"]>);
    case "choice":
      return argument.options[String(value)] ?? asWritten(String(value));
    case "percent":
      return valueWords(Number(value), { type: "number", format: { style: "percent" } });
    case "groups":
      return bilingual((locale) => readNames(groupsIn(value).map((group) => readGroup(group)[locale]))[locale]);
    default:
      return readNames([value].flat().map(String));
  }
}

function GroupsEditor({ label, scope, value: groups, onChange }: EditorProps<Group[]> & { label: string }): ReactNode {
  const groupOf = (name: string): Group =>
    groups.find(({ column }) => column === name) ?? groupFor(columnIn(scope, name));
  return (
    <>
      <PickList
        optional
        label={label}
        options={nameOptions(scope.columns)}
        picked={groups.map(({ column }) => column)}
        onChange={(names) => onChange(names.map(groupOf))}
      />
      {groups.map((group, at) => (
        <CutEditor
          key={group.column}
          label={group.column}
          scope={scope}
          value={group}
          onChange={(next) => onChange(groups.with(at, next))}
        />
      ))}
    </>
  );
}

type ArgumentEditorProps = EditorProps<unknown> & { argument: Argument; args: ToolArgs } & Pick<Outline, "tables">;

export function ArgumentEditor({ argument, args, scope, tables, value, onChange }: ArgumentEditorProps): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const field = { label: argument.label[locale], onChange };
  const picked = [value ?? []].flat() as Scalar[];
  // What a new measure's editor shows is what applying it should give.
  const isNewMeasure = argument.type === "measure" && value === undefined;
  useEffect(() => void (isNewMeasure && onChange(newMeasure(scope))), [isNewMeasure, onChange, scope]);
  switch (argument.type) {
    case "measure":
      return value !== undefined && <MeasureEditor scope={scope} value={value as Measure} onChange={onChange} />;
    case "period":
      return <PeriodField {...field} value={picked[0]} />;
    case "day":
      return (
        <Field label={field.label} hint={t.dayHint}>
          <Input
            required
            value={String(value ?? "")}
            placeholder="2024-03-31"
            onChange={({ target }) => onChange(target.value)}
          />
        </Field>
      );
    case "numbers":
      return (
        <Field label={field.label} hint={t.numbersHint}>
          <Input
            required
            defaultValue={picked.join(", ")}
            placeholder="1, 3, 5"
            onChange={({ target }) =>
              onChange(
                target.value
                  .normalize("NFKC")
                  .match(/-?\d*\.?\d+/g)
                  ?.map(Number),
              )
            }
          />
        </Field>
      );
    case "count":
    case "number":
    case "percent":
      return (
        <NumberField
          {...field}
          count={argument.type === "count"}
          percent={argument.type === "percent"}
          value={picked[0]}
          onChange={(next) => onChange(next)}
        />
      );
    case "grain":
      return <Choice {...field} value={value} options={grainOptions(TIME_GRAINS.slice(1), locale)} />;
    case "choice": {
      const words = Object.entries(argument.options).map(([key, text]) => [key, text[locale]]);
      // Options are keyed by text, whatever the argument's own type.
      const typed = (key: unknown): unknown =>
        typeof (args[argument.name] ?? "") === "string" && key !== "true" && key !== "false"
          ? key
          : JSON.parse(String(key));
      return (
        <Choice<unknown>
          {...field}
          value={value === undefined ? value : String(value)}
          options={optionsOf(Object.fromEntries(words))}
          onChange={(key) => onChange(typed(key))}
        />
      );
    }
    case "table":
      return <Choice {...field} value={value} options={nameOptions(tables.filter(({ step }) => !step))} />;
    case "groups":
      return <GroupsEditor {...field} scope={scope} value={groupsIn(value)} />;
    case "columns":
      return <PickList {...field} optional={argument.optional} picked={picked} options={nameOptions(scope.columns)} />;
    case "value":
    case "values": {
      const column = columnIn(scope, String(args[argument.of]));
      const pick = (next: Scalar[]): void => onChange(argument.type === "value" ? next.at(-1) : next);
      return <ValuePicker {...field} datasetId={scope.datasetId} column={column} picked={picked} onChange={pick} />;
    }
    case "column":
    case "numberColumn":
    case "timeColumn":
      return (
        <Choice {...field} value={value} options={nameOptions(scope.columns.filter(COLUMN_TESTS[argument.type]))} />
      );
  }
}
