import { unlessRefused } from "@/lib/base/errors";
import type { DatasetSchema, Followed, TableSchema, Within } from "@/lib/datasets/dataset";
import { OPERATORS } from "@/lib/plan/operators";
import { isTemporal } from "@/lib/present/column-kind";
import { isTime } from "@/lib/present/result-roles";
import { onlyNarrows } from "./condition";
import type { Field } from "./field";
import { type BoundFilter, bindFilter } from "./filter";
import { fieldOf, type Scope } from "./scope";

/** Whether a filter names a stretch of time. A weekday, a blank date or a clicked bar does not. */
export function namesPeriod({ field, filter }: BoundFilter): boolean {
  return (
    isTime(field) &&
    !filter.part &&
    !filter.otherColumn &&
    OPERATORS[filter.op].kind !== "blank" &&
    !onlyNarrows(filter)
  );
}

function dateOf(scope: Scope, mentioned: string[]): Field | undefined {
  const own = [scope.base, ...scope.joins.flatMap(({ right }) => right ?? [])].flatMap(({ name, alias, columns }) =>
    columns
      .filter(isTemporal)
      .map((column) => (name === scope.base.name && !alias ? column.name : `${alias ?? name}.${column.name}`)),
  );
  const dates = [...mentioned, ...own].flatMap((name) => unlessRefused(() => fieldOf(scope, name))).filter(isTemporal);
  return dates.find(({ kind }) => kind === "column") ?? dates[0];
}

/** A saved table with a board's filter on the tables that it reads; any other as it is. */
export function asFiltered({ within }: DatasetSchema, table: TableSchema): TableSchema {
  const filtered = table.saved && within?.saved?.get(table.name)?.[within.period ? "inPeriod" : "timeless"];
  if (!filtered) return table;
  const lacks = (column: string): boolean => !table.columns.some(({ name }) => name === column);
  for (const scan of filtered.followed) within?.report?.({ ...scan, lacking: scan.lacking.filter(lacks) });
  return filtered.table;
}

/**
 * A board's filter attaches to each stored table that a call reads. A step has followed it already, but for the period
 * where it needs history. A call about a period of its own keeps that: under another, its title would not be true.
 */
export function shareOfBoard(scope: Scope, within: Within, mentioned: string[], hasPeriod: boolean): BoundFilter[] {
  const { derived } = scope.base;
  const table = scope.table.name;
  const isOwn = ({ column }: { column: string }): boolean =>
    scope.base.columns.some(({ name, origin }) => name === column && origin?.table === table);
  // What only a saved table holds, such as a band that it computes, is filtered on the table itself.
  const categories = derived ? within.categories.filter((one) => derived.saved && isOwn(one)) : within.categories;
  const applied = categories.map(({ column, values }) =>
    unlessRefused(() => bindFilter(scope, { column, op: "in", values })),
  );
  const names = (found: boolean): string[] =>
    categories.filter((_, at) => !applied[at]?.[0] !== found).map(({ column }) => column);
  const narrows = within.period !== undefined && (!derived || derived.history);
  const keepsOwn = hasPeriod || scope.filters.some(namesPeriod);
  const date = narrows && !keepsOwn ? dateOf(scope, mentioned) : undefined;
  const period: Followed["period"] = date ? "board" : narrows && keepsOwn ? "own" : undefined;
  const share = [
    ...(date ? [bindFilter(scope, { column: date.name, op: "period", value: within.period })] : []),
    ...applied.flat(),
  ];
  within.report?.({
    table,
    period,
    columns: names(true),
    lacking: names(false),
    filters: share.map(({ filter }) => filter),
  });
  return share;
}
