import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { keyColumns } from "@/lib/datasets/meanings";
import type { Calculated, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { dialectOf } from "@/lib/sql/dialects";
import { asFiltered, shareOfBoard } from "./board-filter";
import type { Field } from "./field";
import { bindFilter } from "./filter";
import { bindCalculated } from "./formula";
import { bindJoin } from "./join";
import { childRelations, holderOf, linksFrom, parentChains } from "./links";
import { columnsNamed, findTable } from "./names";

import { withRepeats } from "./row-facts";
import type { Child, Scope } from "./scope";
import { isStep, type Reached, reach } from "./tables";

export type ScopeArgs = Pick<Plan, "table" | "join" | "calculated" | "filters" | "allRows">;

export function withCalculated(scope: Scope, columns: Calculated[] = []): Scope {
  const [first, ...later] = columns;
  return first
    ? withCalculated({ ...scope, computed: [bindCalculated(scope, first), ...scope.computed] }, later)
    : scope;
}

function childrenOf(schema: DatasetSchema, base: Reached, seen: string[], allRows: boolean): Child[] {
  const relations = childRelations(schema, base.name).filter(({ from }) => !isStep(base) && !seen.includes(from.table));
  const tables = relations.map(({ from }) => from.table);
  return relations.map((relation) => {
    const { table, column } = relation.from;
    const alias = tables.filter((name) => name === table).length > 1 ? column : undefined;
    const scope = tableScope(schema, findTable(schema, table), allRows, { alias, seen: [...seen, ...tables] });
    const pairs = keyColumns(relation).map(
      ([from, to]) => [holderOf(scope.base, from), holderOf(base, to)] as [Field, Field],
    );
    return { scope, pairs };
  });
}

/** All rows of a table, with the tables that keys lead to. `seen` are those that the way here has passed. */
function tableScope(
  schema: DatasetSchema,
  table: TableSchema,
  allRows: boolean,
  { alias, seen = [] }: { alias?: string; seen?: string[] } = {},
): Scope {
  const base = { ...withRepeats(schema, reach(table, dialectOf(schema.kind).rowPosition)), alias };
  const links = linksFrom(schema, base);
  let found: Child[] | undefined;
  const children = (): Child[] => {
    found ??= childrenOf(schema, base, [...seen, ...[base, ...links].map(({ name }) => name)], allRows);
    return found;
  };
  return { schema, table, base, links, children, joins: [], computed: [], filters: [], board: [], allRows };
}

/** The first table that holds most of the columns, and reaches most of the others. */
function likeliestTable(schema: DatasetSchema, columns: string[]): TableSchema {
  const [first, ...others] = schema.tables;
  if (!first) throw badInput(msg("no-such-table", { name: "", known: [] }));
  if (others.length === 0) return first;
  const score = (table: TableSchema): number => {
    const chains = parentChains(schema, table.name);
    const reachable = schema.tables.filter(({ name }) => chains.has(name));
    const held = (tables: TableSchema[]): number =>
      columns.filter((name) => columnsNamed(schema, tables, name).length > 0).length;
    return held(reachable) * (columns.length + 1) + held([table]);
  };
  return others.reduce((best, table) => (score(table) > score(best) ? table : best), first);
}

/**
 * `columns` are the other names that the call uses. They pick the table when it names none, and the date that a
 * board's period narrows. A call that `hasPeriod` of its own outside its filters keeps it.
 */
export function bindScope(
  schema: DatasetSchema,
  args: ScopeArgs,
  columns: (string | undefined)[] = [],
  hasPeriod: (scope: Scope) => boolean = () => false,
): Scope {
  const mentioned = [...columns, ...(args.filters ?? []).map(({ column }) => column)].filter((name) => name != null);
  const table = asFiltered(schema, args.table ? findTable(schema, args.table) : likeliestTable(schema, mentioned));
  const joined = (args.join ?? []).reduce(
    (before, join) => bindJoin(before, join, bindScope),
    tableScope(schema, table, args.allRows ?? false),
  );
  const named = withCalculated(joined, args.calculated);
  const scope = { ...named, filters: (args.filters ?? []).map((filter) => bindFilter(named, filter)) };
  const { within } = schema;
  return within ? { ...scope, board: shareOfBoard(scope, within, mentioned, hasPeriod(scope)) } : scope;
}
