"use client";

import { Calendar, Funnel, FunnelPlus, Plus, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { textIn, useLocale, useText } from "@/components/ui/locale";
import { fromClauses, toClauses } from "@/lib/plan/edits";
import type { Filter } from "@/lib/plan/plan";
import { byUsefulness, columnIn, type Reach } from "@/lib/plan/reach";
import { readFilters } from "@/lib/plan/reading";
import { isTemporal } from "@/lib/present/column-kind";
import type { Locale } from "@/lib/present/locale";
import { draftForm, type Part } from "./chip";
import { type Addition, ChipRow } from "./chip-row";
import type { EditorProps } from "./controls";
import { editable, newFilter } from "./filter-drafts";
import { FilterEditor } from "./filter-editor";
import { editText } from "./text";

/** Filters of which any one may hold. */
function ClauseEditor({ scope, value: clause, onChange }: EditorProps<Filter[]>): ReactNode {
  const t = useText(editText);
  return (
    <>
      {clause.map((filter, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: with the length, it tells the alternatives apart
        <Fragment key={`${at} of ${clause.length}`}>
          {clause.length > 1 && (
            <div className="-my-1 flex items-center gap-2 text-muted text-xs">
              {at > 0 && t.or}
              <hr className="flex-1" />
              <IconButton icon={X} label={t.remove(filter.column)} onClick={() => onChange(clause.toSpliced(at, 1))} />
            </div>
          )}
          <FilterEditor scope={scope} value={filter} onChange={(next) => onChange(clause.with(at, next))} />
        </Fragment>
      ))}
      <Button
        small
        look="quiet"
        icon={Plus}
        className="-my-1 self-start"
        onClick={() => onChange([...clause, newFilter(columnIn(scope, clause[0]?.column))])}
      >
        {t.addAlternative}
      </Button>
    </>
  );
}

type FilterParts = { parts: Part[]; additions: Addition[] };
type FiltersProps = { scope: Reach; filters: Filter[]; onChange(filters: Filter[]): unknown };

/** A chip for each filter, or set of alternatives, and the ways to add one. */
export function useFilterParts({ scope, filters, onChange }: FiltersProps): FilterParts {
  const t = useText(editText);
  const locale = useLocale();
  const clauses = toClauses(filters);
  function part(clause: Filter[], at: number): Part {
    const period = clause.every(({ column }) => isTemporal(columnIn(scope, column)));
    return {
      kind: period ? t.period : t.filter,
      icon: period ? Calendar : Funnel,
      text: readFilters(clause, scope.columns)[locale],
      // The rows of a step are changed in that step.
      form: clause.some(({ among }) => among)
        ? undefined
        : draftForm({
            value: clause.map(editable),
            editor: (value, setDraft) => <ClauseEditor scope={scope} value={value} onChange={setDraft} />,
            apply: (next) => onChange(fromClauses(clauses.toSpliced(at, 1, next))),
          }),
      remove: () => onChange(fromClauses(clauses.toSpliced(at, 1))),
    };
  }
  const firsts = [byUsefulness(scope).find((column) => !isTemporal(column)), scope.columns.find(isTemporal)];
  return {
    parts: clauses.map(part),
    additions: firsts.flatMap((column) => (column ? [part([newFilter(column)], clauses.length)] : [])),
  };
}

type DefaultFilterProps = {
  scope: Reach;
  locale: Locale;
  allRows?: boolean;
  change(parts: { allRows?: true }): unknown;
};

/** The table's default filter: a chip while it applies, and else a way to bring it back. */
export function defaultFilterParts({ scope, locale, allRows, change }: DefaultFilterProps): FilterParts {
  if (scope.defaultFilters.length === 0) return { parts: [], additions: [] };
  const t = textIn(editText, locale);
  const part: Addition = {
    kind: t.defaultFilter,
    icon: FunnelPlus,
    text: t.byDefault(readFilters(scope.defaultFilters, scope.columns)[locale]),
    remove: () => change({ allRows: true }),
    add: () => change({ allRows: undefined }),
  };
  return allRows ? { parts: [], additions: [part] } : { parts: [part], additions: [] };
}

/** Filters as chips. If `onChange` rejects, the editor stays open and shows why. */
export function FilterChips(props: FiltersProps): ReactNode {
  const t = useText(editText);
  return <ChipRow label={t.filter} addLabel={t.filter} {...useFilterParts(props)} />;
}
