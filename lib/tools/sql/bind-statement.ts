import { badInput } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { fieldOf, type Scope } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import { resolvePopulation } from "@/lib/query/resolve/population";
import type { BindStatement } from "@/lib/query/steps";
import { column } from "@/lib/tree/expr";
import { define, type Rel, select } from "@/lib/tree/rel";
import { type Literal, literalsIn } from "./comparisons";
import { traceQuery } from "./lineage";
import { respell } from "./literals";
import type { Output } from "./meaning";
import { steadied, ungrouped } from "./outer-query";
import { columnAt, describeStatement, storedOrigin } from "./outline";
import { checkStatement, type Statement } from "./statement";
import { descendants, foldName } from "./tree";

/** A statement that fits the schema. Opened, it reads each table under its default filter and a board's. */
export type BoundStatement = Statement & {
  outputs: Output[] | undefined;
  open(context: RunContext): Promise<{ rel: Extract<Rel, { kind: "sql" }>; notes: Message[] }>;
};

/** A board's period narrows the dates that the statement uses or, if it uses none, the first table that has any. */
function scopesOf(schema: DatasetSchema, tables: TableSchema[], used: ColumnRef[], hasPeriod: boolean): Scope[] {
  const dates = used.filter((ref) => isTemporal(columnAt(schema, ref) ?? { type: "text" }));
  const dated =
    dates.length > 0
      ? dates.map(({ table }) => table)
      : [(tables.find(({ columns }) => columns.some(isTemporal)) ?? tables[0])?.name];
  return tables.map(({ name }) => {
    const within = schema.within && !dated.includes(name) ? { ...schema.within, period: undefined } : schema.within;
    const own = dates.flatMap(({ table, column }) => (table === name ? column : []));
    return bindScope({ ...schema, within }, { table: name }, own, () => hasPeriod);
  });
}

export async function bindSql(text: string, schema: DatasetSchema): Promise<BoundStatement> {
  if (schema.kind !== "duckdb") throw badInput(msg("sql-not-on-warehouse"));
  const statement = await checkStatement(text, schema.tables);
  const { sql, tree } = statement;
  const [literals, used] = [[] as Literal[][], [] as ColumnRef[]];
  let hasPeriod = false;
  const outputs = traceQuery(tree, schema.tables, (node, originOf) => {
    literals.push(literalsIn(node, originOf));
    if (node.class === "COLUMN_REF") used.push(...[originOf(node) ?? []].flat());
    const parts = node.class === "COMPARISON" || node.class === "BETWEEN" ? descendants(node) : [];
    const isDate = (part: typeof node): boolean => isTemporal(columnAt(schema, originOf(part)) ?? { type: "text" });
    hasPeriod ||= parts.some((part) => part.class === "CONSTANT") && parts.some(isDate);
  });
  const categories = literals.map((list) =>
    list.flatMap((literal) => {
      const origin = columnAt(schema, literal.origin)?.type === "text" && storedOrigin(schema, literal.origin);
      return origin ? { ...literal, origin } : [];
    }),
  );
  const read = descendants(tree).flatMap(({ table_name }) => (table_name ? foldName(table_name) : []));
  const tables = [...new Set(read)].flatMap(
    (name) => schema.tables.find((table) => foldName(table.name) === name) ?? [],
  );
  const scopes = scopesOf(schema, tables, used, hasPeriod);

  const open: BoundStatement["open"] = async (context) => {
    const { sql: spelled, notes } = await respell(sql, categories, context);
    for (const ref of [...used, ...(outputs ?? []).flatMap(({ origin }) => origin ?? [])])
      context.trace.columns.add(ref);
    const shadows = [];
    for (const scope of scopes) {
      const fields = scope.table.columns.map(({ name }) => fieldOf(scope, name));
      const population = await resolvePopulation(scope, context, fields);
      notes.push(...population.notes);
      const rel = select(
        population.rows(),
        fields.map((field) => define(field, field.name)),
      );
      if (population.where || fields.some(({ stored }) => !stored)) shadows.push({ name: scope.table.name, rel });
    }
    const columns = (statement.columns ?? []).map((one) => column(one.name, one));
    return { rel: { kind: "sql", text: steadied({ ...statement, sql: spelled }), tables: shadows, columns }, notes };
  };
  return { ...statement, outputs, open };
}

/** A statement as a step. */
export const bindStatement: BindStatement = async ({ sql, columns: stated, grouped }, schema) => {
  const asked = await bindSql(sql, schema);
  const text = grouped === false ? ungrouped(asked) : sql;
  if (!text) throw badInput(msg("sql-has-no-groups"));
  const statement = text === sql ? asked : await bindSql(text, schema);
  if (!statement.columns) throw badInput(msg("sql-open-pivot"));
  return { ...describeStatement(statement, statement.columns, schema, stated), open: statement.open };
};
