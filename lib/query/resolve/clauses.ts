import { groupBy } from "@/lib/base/lists";
import type { Filter } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { Rel } from "@/lib/tree/rel";
import { type Condition, onlyNarrows } from "../bind/condition";
import type { BoundFilter } from "../bind/filter";
import type { RunContext } from "../context";

/** `ofScan` marks a default or a board's filter, which narrows its table before anything is joined to it. */
export type ResolvedFilter = Condition & Omit<BoundFilter, "resolve"> & { ofScan?: boolean };
/** Filters as they combine: every clause must hold, and a clause holds if any of its filters does. */
export type Clauses = ResolvedFilter[][];

function toClauses(filters: ResolvedFilter[]): Clauses {
  return groupBy(filters, (resolved) => resolved.filter.or ?? resolved);
}

/** `rowsFor` gives the rows that pass some clauses, which a filter on an aggregate is computed over. */
export async function resolveFilters(
  bound: BoundFilter[],
  context: RunContext,
  whole: () => Rel,
  rowsFor: (clauses: Clauses) => Rel,
): Promise<Clauses> {
  const resolved = new Map<BoundFilter, ResolvedFilter>();
  const plain = bound.filter(({ filter }) => !filter.aggregate);
  const alternatives = new Set(bound.map(({ filter }) => (filter.aggregate ? filter.or : undefined)));
  const others = (): Rel => {
    const required = plain.filter(
      ({ filter }) => !onlyNarrows(filter) && (filter.or === undefined || !alternatives.has(filter.or)),
    );
    return rowsFor(toClauses(required.flatMap((one) => resolved.get(one) ?? [])));
  };
  for (const one of [...plain, ...bound.filter(({ filter }) => filter.aggregate)]) {
    const { resolve, ...named } = one;
    resolved.set(one, { ...(await resolve(context, { whole, others })), ...named });
  }
  return toClauses(bound.flatMap((one) => resolved.get(one) ?? []));
}

export function clausesWording(clauses: Pick<Condition, "wording">[][]): Message {
  return msg("filter-clauses", { clauses: clauses.map((clause) => clause.map(({ wording }) => wording)) });
}

export function clausesNotes(clauses: Clauses): Message[] {
  return clauses.flat().flatMap(({ notes = [] }) => notes);
}

/** The filters with their values as the dataset spells them. */
export function filtersAsRead(clauses: Clauses): Filter[] {
  return clauses.flat().map(({ filter, spellings }) => {
    if (!spellings) return filter;
    return filter.values?.length ? { ...filter, values: spellings } : { ...filter, value: spellings[0] };
  });
}
