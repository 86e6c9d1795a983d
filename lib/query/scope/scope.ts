import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { type Dialect, dialectOf } from "@/lib/engines/dialect";
import { quoteName } from "@/lib/engines/sql-text";
import type { Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type BoundFilter, bindFilter } from "../filters/bind-filter";
import { roundedSql } from "../grouping/aggregates";
import type { Field } from "./field";
import { compileFormula } from "./formula";
import { childRelations, columnSql, parentChains, type Relation } from "./joins";
import { columnsNamed, findColumn, findTable, named } from "./names";

export type ScopeArgs = Pick<Plan, "table" | "calculated" | "filters" | "allRows">;

/** The rows that a call is about and the columns that it can use, checked against the schema alone. */
export type Scope = {
  schema: DatasetSchema;
  dialect: Dialect;
  table: TableSchema;
  filters: BoundFilter[];
  allRows: boolean;
  /** The keys that the fields named so far need, each after those that it builds on. */
  joins: Set<Relation>;
  /** A column with one value for each row of `table`. */
  field(name: string): Field;
  /** Also finds a column of a table with many rows for each row of `table`, which only a filter can use. */
  filterField(name: string): Field;
  /** The key by which such a column's table points here. */
  childKey(field: Field): Relation | undefined;
  calculate(columns: Plan["calculated"]): void;
};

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

/** `columns` are the other names that the call uses. They pick the table when it names none. */
export function bindScope(schema: DatasetSchema, args: ScopeArgs, columns: (string | undefined)[] = []): Scope {
  const mentioned = [...columns, ...(args.filters ?? []).map(({ column }) => column)].filter((name) => name != null);
  const table = args.table ? findTable(schema, args.table) : likeliestTable(schema, mentioned);
  const chains = parentChains(schema, table.name);
  const children = childRelations(schema, table.name).filter(({ from }) => !chains.has(from.table));
  const tiers = [
    [table],
    schema.tables.filter(({ name }) => name !== table.name && chains.has(name)),
    schema.tables.filter(({ name }) => children.some(({ from }) => from.table === name)),
  ];
  const calculated: Field[] = [];

  const scope: Scope = {
    schema,
    table,
    dialect: dialectOf(schema.kind),
    filters: [],
    allRows: args.allRows ?? false,
    joins: new Set(),
    filterField(wanted) {
      const [computed] = named(calculated, wanted, ({ name }) => name);
      if (computed && (computed.name === wanted || !table.columns.some(({ name }) => name === wanted))) return computed;
      const found = findColumn(schema, tiers, wanted);
      const origin = { table: found.table.name, column: found.column.name };
      for (const relation of chains.get(origin.table) ?? []) scope.joins.add(relation);
      const { type, format, scale } = found.column;
      const shared =
        tiers.flat().filter(({ columns }) => columns.some(({ name }) => name === origin.column)).length > 1;
      const name = shared && found.table !== table ? `${origin.table}.${origin.column}` : origin.column;
      const sql = tiers.flat().length > 1 ? columnSql(origin) : quoteName(origin.column);
      return { name, type, format, scale, sql, origin, table: origin.table };
    },
    field(name) {
      const field = scope.filterField(name);
      if (!scope.childKey(field)) return field;
      throw badInput(msg("join-repeats-rows", { column: field.name, many: field.table, one: table.name }));
    },
    childKey: (field) => children.find(({ from }) => from.table === field.table),
    calculate(additions = []) {
      for (const { name, formula } of additions) {
        const tables = new Set<string>();
        const use = (wanted: string): Field => {
          const field = scope.field(wanted);
          tables.add(field.table);
          return field;
        };
        const field = compileFormula(formula, use, scope.dialect);
        const [only = table.name] = tables.size === 1 ? tables : [];
        // In binary 0.3 * 3 is not 0.9, which a filter or a group would notice.
        const exact = field.type === "number" &&
          field.scale !== undefined && { sql: roundedSql(field.sql, field, scope.dialect), unrounded: field.sql };
        calculated.unshift({ ...field, ...exact, name, table: only, origin: undefined });
      }
    },
  };
  scope.calculate(args.calculated);
  scope.filters = (args.filters ?? []).map((filter) => bindFilter(scope, filter));
  return scope;
}

/** A row's place in its file, unless it has none or a column of the user's hides it. */
export function positionSql({ dialect: { rowPosition }, table }: Scope): string | undefined {
  const hidden = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  return rowPosition && !hidden ? `${quoteName(table.name)}.${rowPosition}` : undefined;
}
