import { groupBy } from "@/lib/base/lists";
import type { Filter } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import type { Field } from "../scope/field";
import { joinKeySql, tableSql } from "../scope/joins";
import type { Scope } from "../scope/scope";
import type { BoundFilter } from "./bind-filter";
import { anyOf, type Condition, onlyNarrows } from "./condition";

export type ResolvedFilter = Condition & Pick<BoundFilter, "field" | "filter">;
/** Filters as they combine: every clause must hold, and a clause holds if any of its filters does. */
export type Clauses = ResolvedFilter[][];
/** Gives the SQL that stands for a field in its filters. */
export type Subject = (field: Field) => string;

function toClauses(filters: ResolvedFilter[]): Clauses {
  return groupBy(filters, (resolved) => resolved.filter.or ?? resolved);
}

/** `source` gives the FROM and WHERE for some clauses, which a filter on an aggregate is computed over. */
export async function resolveFilters(
  bound: BoundFilter[],
  context: RunContext,
  source: (clauses: Clauses) => string,
): Promise<Clauses> {
  const resolved = new Map<BoundFilter, ResolvedFilter>();
  const plain = bound.filter(({ filter }) => !filter.aggregate);
  const alternatives = new Set(bound.map(({ filter }) => (filter.aggregate ? filter.or : undefined)));
  const others = (): string => {
    const required = plain.filter(
      ({ filter }) => !onlyNarrows(filter) && (filter.or === undefined || !alternatives.has(filter.or)),
    );
    return source(toClauses(required.flatMap((one) => resolved.get(one) ?? [])));
  };
  for (const one of [...plain, ...bound.filter(({ filter }) => filter.aggregate)]) {
    resolved.set(one, { ...(await one.resolve(context, others)), field: one.field, filter: one.filter });
  }
  return toClauses(bound.flatMap((one) => resolved.get(one) ?? []));
}

/** One condition for each clause. A table with many rows for each of ours is tested in a subquery, so none repeats. */
export function clausesSql(
  scope: Scope,
  clauses: Clauses,
  { dataset }: RunContext,
  subject: Subject = ({ sql }) => sql,
): string[] {
  const test = (filter: ResolvedFilter): string => filter.sql(subject(filter.field));
  const through = (field: Field, condition: string): string => {
    const key = scope.childKey(field);
    if (!key) return condition;
    const keys = `select ${joinKeySql(dataset, key.from, key.to)} from ${tableSql(dataset, key.from.table)}`;
    return `${joinKeySql(dataset, key.to, key.from)} in (${keys} where ${condition})`;
  };
  const conditions: string[] = [];
  // Clauses on one such table must hold for the same row of it.
  const byTable = new Map<string, { field: Field; tests: string[] }>();
  for (const clause of clauses) {
    const field = clause[0]?.field;
    if (field && scope.childKey(field) && clause.every((filter) => filter.field.table === field.table)) {
      byTable.set(field.table, { field, tests: [...(byTable.get(field.table)?.tests ?? []), anyOf(clause.map(test))] });
    } else conditions.push(anyOf(clause.map((filter) => through(filter.field, test(filter)))));
  }
  return [...conditions, ...[...byTable.values()].map(({ field, tests }) => through(field, tests.join(" and ")))];
}

export function clausesWording(clauses: Clauses): Message {
  return msg("filter-clauses", { clauses: clauses.map((clause) => clause.map(({ wording }) => wording)) });
}

/** The filters with their values as the dataset spells them. */
export function filtersAsRead(clauses: Clauses): Filter[] {
  return clauses.flat().map(({ filter, spellings }) => {
    if (!spellings) return filter;
    return filter.values?.length ? { ...filter, values: spellings } : { ...filter, value: spellings[0] };
  });
}
