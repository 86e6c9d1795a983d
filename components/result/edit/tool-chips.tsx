import { Calendar, type LucideIcon, Sigma, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Measure } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { type ToolArgs, tableOf } from "@/lib/present/drill-calls";
import type { Argument, ToolCall } from "@/lib/tools/tool";
import type { Run } from "../use-history";
import { draftForm, type Part } from "./chip";
import { ChipRow } from "./chip-row";
import { Choice, NumberField, nameOptions, optionsOf } from "./controls";
import { describer } from "./describe";
import { defaultFilterParts, useFilterParts } from "./filter-chips";
import { PeriodField } from "./filter-editor";
import { MeasureEditor, newMeasure } from "./measure-editor";
import { PickList, ValuePicker } from "./pick-list";
import { columnIn, type EditorProps, editScope, type Scalar } from "./scope";
import { editText } from "./text";
import { grainWords, methodWords, periodWords } from "./words";

const ICONS: Partial<Record<Argument["type"], LucideIcon>> = { measure: Sigma, period: Calendar, timeColumn: Calendar };
const COLUMN_TESTS = { column: () => true, numberColumn: isNumeric, timeColumn: isTemporal };

/** The server has checked the call, so each argument has its tool's type. */
function ArgumentEditor({
  argument,
  args,
  scope,
  value,
  onChange,
}: EditorProps<unknown> & { argument: Argument; args: ToolArgs }): ReactNode {
  const field = { label: argument.label[useLocale()], onChange };
  const grains = optionsOf(useText(grainWords), ["day", "week", "month", "quarter", "year"]);
  const methods = optionsOf(useText(methodWords));
  const picked = [value ?? []].flat() as Scalar[];
  switch (argument.type) {
    case "measure":
      return (
        <MeasureEditor scope={scope} value={(value as Measure | undefined) ?? newMeasure(scope)} onChange={onChange} />
      );
    case "period":
      return <PeriodField {...field} value={picked[0]} />;
    case "count":
      return <NumberField {...field} count value={picked[0]} />;
    case "grain":
    case "method":
      return <Choice {...field} value={value} options={argument.type === "grain" ? grains : methods} />;
    case "columns":
      return <PickList {...field} picked={picked} options={nameOptions(scope.columns)} />;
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

type ToolChipsProps = { call: ToolCall; known: Argument[]; dataset: DatasetDetail; onEdit: Run };

export function ToolChips({ call, known, dataset, onEdit }: ToolChipsProps): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const words = new Map(Object.entries({ ...useText(grainWords), ...useText(methodWords), ...useText(periodWords) }));
  const args = call.args as ToolArgs;
  const scope = editScope(dataset, tableOf(dataset, { call }));
  const describe = describer(scope, locale);
  const change = (parts: ToolArgs): Promise<void> => onEdit({ ...call, args: { ...args, ...parts } });
  const filters = useFilterParts({ scope, filters: args.filters ?? [], onChange: (next) => change({ filters: next }) });
  const defaults = defaultFilterParts({ scope, locale, allRows: args.allRows, change });

  function part(argument: Argument): Part {
    const { name, type, optional } = argument;
    const [kind, current] = [argument.label[locale], args[name]];
    const worded = ["grain", "method", "period"].includes(type) ? words.get(String(current)) : undefined;
    // Values picked from the old column mean nothing in a new one.
    const dependents = known.flatMap((other) => ("of" in other && other.of === name ? [[other.name, undefined]] : []));
    const put = (next: unknown): Promise<void> =>
      change({ ...(next === current ? {} : Object.fromEntries(dependents)), [name]: next });
    return {
      kind,
      icon: ICONS[type] ?? SlidersHorizontal,
      text:
        type === "measure" && current
          ? describe.measure(current as Measure)
          : t.chip(kind, worded ?? describe.names([current].flat().map(String))),
      form: draftForm({
        value: current,
        editor: (value, onChange) => <ArgumentEditor {...{ argument, args, scope, value, onChange }} />,
        apply: put,
      }),
      remove: optional ? () => put(undefined) : undefined,
    };
  }
  const given = known.filter(({ name }) => [args[name] ?? []].flat().length > 0);
  return (
    <ChipRow
      label={t.howRead}
      addLabel={known.length > 0 ? t.add : t.filter}
      parts={[...given.map(part), ...defaults.parts, ...filters.parts]}
      additions={[
        ...known.filter((argument) => !given.includes(argument)).map(part),
        ...filters.additions,
        ...defaults.additions,
      ]}
    />
  );
}
