import { Calendar, type LucideIcon, Rows3, Sigma, SlidersHorizontal, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { ToolArgs } from "@/lib/present/drill-calls";
import type { Outline } from "@/lib/tools/outline";
import type { Argument, ToolCall } from "@/lib/tools/tool";
import type { Run } from "../use-history";
import { ArgumentEditor, readArgument } from "./argument-editor";
import { draftForm, type Part } from "./chip";
import { ChipRow } from "./chip-row";
import { defaultFilterParts, useFilterParts } from "./filter-chips";
import { editText } from "./text";

const ICONS: Partial<Record<Argument["type"], LucideIcon>> = {
  measure: Sigma,
  period: Calendar,
  day: Calendar,
  timeColumn: Calendar,
  table: Table2,
  groups: Rows3,
};
const NAMES_COLUMNS: Argument["type"][] = [
  "column",
  "numberColumn",
  "timeColumn",
  "columns",
  "groups",
  "measure",
  "value",
  "values",
];

/** Values picked from the old column mean nothing in a new one, nor columns of the old table. */
function dependsOn(other: Argument, { name, type }: Argument): boolean {
  if (type === "table") return NAMES_COLUMNS.includes(other.type) && (other.in ?? "table") === name;
  return "of" in other && other.of === name;
}

type ToolChipsProps = {
  call: ToolCall;
  /** The call's arguments with their defaults. */
  args: ToolArgs;
  known: Argument[];
  outline: Outline;
  guesses: Part[];
  after: ReactNode;
  onEdit: Run;
};

/** A tool's definitions as chips. An edit leaves the other defaults open, so that they still follow the data. */
export function ToolChips({ call, args, known, outline, guesses, after, onEdit }: ToolChipsProps): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const { reach, tables } = outline;
  const written = call.args as ToolArgs;
  const change = (parts: ToolArgs): Promise<void> => onEdit({ ...call, args: { ...written, ...parts } });
  const filters = useFilterParts({
    scope: reach,
    filters: args.filters ?? [],
    onChange: (next) => change({ filters: next }),
  });
  const defaults = defaultFilterParts({ scope: reach, locale, allRows: args.allRows, change });

  function part(argument: Argument): Part {
    const { name, type, optional } = argument;
    const [kind, current] = [argument.label[locale], args[name]];
    const other = argument.in && tables.find((table) => table.name === args[argument.in ?? ""]);
    const scope = other ? { ...reach, table: other.name, columns: other.columns, metrics: [] } : reach;
    const dependents = [
      ...known.filter((one) => dependsOn(one, argument)).map((one) => one.name),
      ...(name === "table" ? ["filters"] : []),
    ];
    const put = (next: unknown): Promise<void> =>
      change({
        ...(next === current ? {} : Object.fromEntries(dependents.map((one) => [one, undefined]))),
        [name]: next,
      });
    const text = current === undefined ? "" : readArgument(argument, current, scope)[locale];
    // A default that is taken out would only come back, unless an empty list can say "none".
    const isDefault = written[name] === undefined;
    return {
      kind,
      icon: ICONS[type] ?? SlidersHorizontal,
      text: name === "measure" ? text : t.chip(kind, text),
      form: draftForm({
        value: current,
        editor: (value, onChange) => <ArgumentEditor {...{ argument, args, scope, tables, value, onChange }} />,
        apply: put,
      }),
      remove: optional && (!isDefault || Array.isArray(current)) ? () => put(isDefault ? [] : undefined) : undefined,
    };
  }
  // With one table there is no other to choose.
  const offered = known.filter(({ type }) => type !== "table" || tables.filter(({ step }) => !step).length > 1);
  const given = offered.filter(({ name }) => [args[name] ?? []].flat().length > 0);
  return (
    <ChipRow
      label={t.howRead}
      addLabel={known.length > 0 ? t.add : t.filter}
      parts={[...given.map(part), ...defaults.parts, ...filters.parts, ...guesses]}
      additions={[
        ...offered.filter((argument) => !given.includes(argument)).map(part),
        ...filters.additions,
        ...defaults.additions,
      ]}
      after={after}
    />
  );
}
