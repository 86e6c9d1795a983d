import type { ColumnSchema, TableSchema } from "@/lib/datasets/dataset";
import type { Column, Expr } from "@/lib/tree/expr";
import type { Dialect } from "./dialects";
import { printExpr } from "./print-expr";
import { quoteName } from "./quote";

/** A stored table in a query. `read` names the columns that the query uses. */
export type Stored = { table: TableSchema; read: Set<string> };

const BOUNDS = ["eq", "gt", "gte", "lt", "lte", "between", "among"];

/** A warehouse's column as one of the usual types, with only that type's ordinary values. */
export function readSql({ name, readAs, keepIf }: Pick<ColumnSchema, "name" | "readAs" | "keepIf">): string {
  const value = readAs ?? quoteName(name);
  return keepIf ? `case when ${keepIf} then ${value} end` : value;
}

function isConverted({ readAs, keepIf }: ColumnSchema): boolean {
  return Boolean(readAs || keepIf);
}

/**
 * A stored table for a FROM clause. A warehouse's columns of unusual types are read as the usual ones.
 * `tests` are what the query asks of every row, and `nameOf` gives a column's name if it is of this table.
 */
export function storedSql(
  { table, read }: Stored,
  dialect: Dialect,
  tests: Expr[] = [],
  nameOf?: (column: Column) => string | undefined,
): string {
  if (table.query) return `(\n${table.query}\n)`;
  const stored = (table.path ?? [table.name]).map(dialect.name).join(".");
  const columns = table.columns.filter(({ name }) => read.has(name));
  if (!columns.some(isConverted)) return stored;
  const list = columns.map((one) => `${isConverted(one) ? `${readSql(one)} as ` : ""}${dialect.name(one.name)}`);
  // Blanking odd values hides a column from indexes and partitions, so its bounds are also put to it as it is stored.
  const bounds = tests.flatMap((test) => {
    if (test.kind !== "call" || !BOUNDS.includes(test.fn)) return [];
    const [subject, ...values] = test.args;
    const own = columns.find(({ name }) => subject?.kind === "column" && name === nameOf?.(subject));
    if (!own?.keepIf || own.readAs || values.some(({ kind }) => kind !== "literal")) return [];
    return printExpr(test, { dialect, column: () => ({ sql: dialect.name(own.name) }), subquery: String }).sql;
  });
  return `(select ${list.join(", ")} from ${stored}${bounds.length > 0 ? ` where ${bounds.join(" and ")}` : ""})`;
}
