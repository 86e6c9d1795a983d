import { z } from "zod";
import { badInput, isAppError } from "@/lib/base/errors";
import type { TableSchema } from "@/lib/datasets/dataset";
import { STORED_AS } from "@/lib/engines/duckdb/types";
import type { Rows } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { askSandbox } from "@/lib/sandbox/engine";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { guardQuery } from "./guard";
import { withoutSemicolons, withPivotLists } from "./tidy";
import { descendants, type SqlNode } from "./tree";

/** A PIVOT without a list has no `columns` until it runs. */
export type Statement = { sql: string; tree: SqlNode; columns?: Rows["columns"] };

const parsedSchema = z.object({
  error_type: z.string().optional(),
  error_message: z.string().optional(),
  position: z.coerce.number().optional(),
  statements: z.array(z.object({ node: z.custom<SqlNode>() })).default([]),
});

/** On lines of its own, so that a closing comment can't swallow the bracket. */
export function subquery(sql: string): string {
  return `(\n${sql}\n)`;
}

function emptyTable({ name, columns }: TableSchema): string {
  const list = columns.map((column) => `${quoteName(column.name)} ${STORED_AS[column.type]}`);
  return `create temp table ${quoteName(name)} (${list.join(", ")});`;
}

// Binding works out constants, which can be of any size, so even this happens in the child.
async function rehearse(sql: string, tables: TableSchema[]): Promise<Rows> {
  return askSandbox({ kind: "rehearse", ddl: tables.map(emptyTable).join("\n"), sql }).catch((error) => {
    throw isAppError(error) && error.status === 422 ? badInput(error.detail) : error;
  });
}

/** With the word before, since a misspelled keyword is read as a name and the parser stops only after it. */
function placeIn(sql: string, byte?: number): { line?: number; near?: string } {
  if (byte === undefined) return {};
  const before = Buffer.from(sql).subarray(0, byte).toString();
  const near = `${/\S*\s*$/.exec(before.slice(-30))?.[0]}${/^\S{0,30}/u.exec(sql.slice(before.length))?.[0]}`;
  return { line: before.split("\n").length, near: near.replace(/\s+/g, " ").trim().toWellFormed() };
}

async function parse(sql: string, tables: TableSchema[]): Promise<SqlNode> {
  const serialize = `select json_serialize_sql(${quoteText(sql)}, skip_null := true, skip_empty := true)`;
  const { rows } = await rehearse(serialize, tables);
  const { error_type, error_message = "", position, statements } = parsedSchema.parse(JSON.parse(String(rows[0]?.[0])));
  if (error_type === "not implemented")
    throw badInput(msg(/\bpivot\b/i.test(sql) ? "sql-open-pivot" : "sql-not-select"));
  if (error_type) throw badInput(msg("sql-syntax", { reason: error_message, ...placeIn(sql, position) }));
  const [statement, ...others] = statements;
  if (!statement || others.length > 0) throw badInput(msg("sql-not-one", { count: statements.length }));
  return statement.node;
}

/** `main.orders` would pass by the filters that `orders` is read under. Spaces take its place, so that no other moves. */
function unqualified(sql: string, tree: SqlNode): string {
  const bytes = Buffer.from(sql);
  for (const { type, qualified_name, query_location: at = 0 } of descendants(tree)) {
    if (type !== "BASE_TABLE" || qualified_name?.path?.length === 1) continue;
    const [prefix] = /^"?main"?\s*\./i.exec(bytes.subarray(at, at + 100).toString()) ?? [];
    if (!prefix) throw badInput(msg("sql-not-select"));
    bytes.fill(" ", at, at + prefix.length);
  }
  return bytes.toString();
}

/** Parses, guards and binds a statement. It knows the schema alone, so its errors hold no cell. */
export async function checkStatement(text: string, tables: TableSchema[]): Promise<Statement> {
  if (text.includes("\0")) throw badInput(msg("sql-syntax", { reason: "NUL" }));
  const sql = withoutSemicolons(text);
  const { listed, placeOf } = withPivotLists(sql);
  const tree = await parse(listed, tables);
  const names = tables.map(({ name }) => name);
  guardQuery(tree, names);
  if (listed !== sql) for (const node of descendants(tree)) node.query_location &&= placeOf(node.query_location);
  const bare = unqualified(sql, tree);
  // The columns of a PIVOT without a list are cells, so only the rows can bind it.
  const { columns } = listed === sql ? await rehearse(`select * from ${subquery(bare)} limit 0`, tables) : {};
  return { sql: bare, tree, columns };
}
