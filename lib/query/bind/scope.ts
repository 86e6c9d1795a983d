import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { columnsIn, type Expr, isSame } from "@/lib/tree/expr";
import type { Field } from "./field";
import type { BoundFilter } from "./filter";
import type { BoundJoin } from "./join";
import type { Link } from "./links";
import { columnsNamed, fullName, type Located, named, nameFailure } from "./names";

import { cellFacts } from "./row-facts";

import type { Reached } from "./tables";

/** A table with many rows for each of ours, which only a filter can use. */
export type Child = { scope: Scope; pairs: [pointer: Field, key: Field][] };

/** The rows that a call is about and the columns that it can use, checked against the schema alone. It never changes. */
export type Scope = Readonly<{
  schema: DatasetSchema;
  table: TableSchema;
  base: Reached;
  links: Link[];
  joins: BoundJoin[];
  /** Found when a name needs them, since most calls have none that does. */
  children(): Child[];
  /** Columns that hide those of their name: calculated ones, latest first, then those that a join has made one. */
  computed: Field[];
  filters: BoundFilter[];
  /** Its part of a board's filter. */
  board: BoundFilter[];
  allRows: boolean;
}>;

function* tiersOf(scope: Scope): Generator<Reached[]> {
  const { base, links, joins } = scope;
  yield [base];
  yield joins.flatMap(({ right }) => right ?? []);
  yield links;
  const seen = new Set([base, ...links].map(({ name }) => name));
  for (
    let nearest = scope.children();
    nearest.length > 0;
    nearest = nearest.flatMap((child) => child.scope.children())
  ) {
    for (const tier of [nearest.map((child) => child.scope.base), nearest.flatMap((child) => child.scope.links)]) {
      const unseen = tier.filter(({ name }) => !seen.has(name));
      for (const { name } of unseen) seen.add(name);
      yield unseen;
    }
  }
}

/** The tables that have one row for each row of the scope. */
export function tablesOf({ base, links, joins }: Scope): Reached[] {
  return [base, ...joins.flatMap(({ right }) => right ?? []), ...links];
}

export function owns({ columns }: Reached, ...exprs: Expr[]): boolean {
  const read = new Set(columnsIn(...exprs).map(({ id }) => id));
  return columns.some((one) => one.kind === "column" && read.has(one.id));
}

/** The child through which an expression's table is reached, if it has many rows for each of ours. */
export function childOf(scope: Scope, expr: Expr): Child | undefined {
  const reaches = (inner: Scope): boolean => tablesOf(inner).some((table) => owns(table, expr));
  if (reaches(scope) || columnsIn(expr).every(({ window }) => window)) return undefined;
  return scope.children().find((child) => reaches(child.scope) || childOf(child.scope, expr));
}

/** The table with one row for each value of an expression. */
export function tableOf(scope: Scope, expr: Expr): string {
  const [only, another] = tablesOf(scope).filter((table) => owns(table, expr));
  const link = another ? undefined : scope.links.find((one) => one === only);
  return link?.alias ?? link?.name ?? scope.table.name;
}

function located(scope: Scope, name: string): Located<Reached>[] {
  for (const tier of tiersOf(scope)) {
    const found = columnsNamed(scope.schema, tier, name);
    // Columns that a key makes equal are one.
    const pointed = ({ column }: Located<Reached>): boolean =>
      scope.links.some(({ pairs }) =>
        pairs.some(([from, to]) => to === column && found.some((one) => one.column === from)),
      );
    if (found.length > 0) return found.filter((one) => !pointed(one));
  }
  return [];
}

export function hasField(scope: Scope, name: string): boolean {
  return named(scope.computed, name, (field) => field.name).length + located(scope, name).length > 0;
}

/** Also finds a column of a table with many rows for each of ours, which only a filter can use. */
export function filterField(scope: Scope, wanted: string): Field {
  const { base, computed, links, joins } = scope;
  const [own] = named(computed, wanted, ({ name }) => name);
  if (own && (own.name === wanted || !base.columns.some(({ name }) => name === wanted))) return own;
  const fitting = located(scope, wanted);
  const [found] = fitting;
  if (!found || fitting.length > 1) throw nameFailure(scope.schema, [...tiersOf(scope)].flat(), wanted, fitting);
  const { table, column } = found;
  const holds = ({ columns }: Pick<Reached, "columns">): boolean =>
    columns.some((other) => other.name === column.name && !isSame(other, column));
  const shared = holds({ columns: computed }) || (table !== base && [...tiersOf(scope)].flat().some(holds));
  // Where every row need not have a match, the profile no longer tells of blanks and ends.
  const stored = column.stored && joins.length === 0;
  const ofRows = table === base || joins.some(({ right }) => right === table);
  const owner = ofRows ? scope.table.name : (links.some((link) => link === table) && table.alias) || table.name;
  return {
    ...column,
    ...cellFacts(scope.schema, column),
    name: shared ? fullName(found) : column.name,
    table: owner,
    stored,
  };
}

/** A column with one value for each row of the scope. */
export function fieldOf(scope: Scope, name: string): Field {
  const field = filterField(scope, name);
  if (!childOf(scope, field)) return field;
  throw badInput(msg("join-repeats-rows", { column: field.name, many: field.table, one: scope.table.name }));
}
