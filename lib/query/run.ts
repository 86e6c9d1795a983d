import type { Cell } from "@/lib/engines/engine";
import { withFlags } from "@/lib/engines/to-cell";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { type Expr, keyOf } from "@/lib/tree/expr";
import { demandOf, holdsOwnSql, type Rel, rewriteTree, summarise } from "@/lib/tree/rel";
import type { RunContext } from "./context";
import { remember } from "./remember";
import { rowsByShortcuts } from "./shortcuts";

// The one way from a tree to an engine.

/** `sandboxed` says that it holds a user's or a model's own SQL. */
export type Statement = { sql: string; sandboxed?: true };

/** The tree with the values in its formulas as the data spells them. */
export function spelledOut(rel: Rel, { trace }: RunContext): Rel {
  return trace.spelled.size > 0 ? rewriteTree(rel, (part) => trace.spelled.get(keyOf(part))) : rel;
}

export function compile(rel: Rel, context: RunContext): Statement {
  const { dataset, trace } = context;
  const { nodes } = demandOf(rel);
  for (const node of nodes) if (node.kind === "column" && node.origin) trace.columns.add(node.origin);
  const sql = printSql(spelledOut(rel, context), dialectOf(dataset.source.kind), dataset.tables);
  return holdsOwnSql(rel) ? { sql, sandboxed: true } : { sql };
}

async function fetch(rel: Rel, { sql, sandboxed }: Statement, context: RunContext): Promise<Cell[][]> {
  const quick = sandboxed ? undefined : rowsByShortcuts(spelledOut(rel, context), context);
  const rows = (await quick) ?? (await (sandboxed ? context.sandbox() : context.engine).run(sql, context.signal)).rows;
  return withFlags(rows, rel.columns);
}

/** Holds all rows in memory, so the relation must bound them. */
export function rowsOf(rel: Rel, context: RunContext): Promise<Cell[][]> {
  return fetch(rel, compile(rel, context), context);
}

/** Runs a small helping query, once for each version of a file. What it reads is no part of the answer. */
export function lookUp(context: RunContext, rel: Rel): Promise<Cell[][]> {
  const { dataset, trace } = context;
  const statement = compile(rel, { ...context, trace: { ...trace, columns: new Set() } });
  const run = (): Promise<Cell[][]> => fetch(rel, statement, context);
  const found = trace.lookUps.get(statement.sql) ?? remember(dataset, statement.sql, run, () => !statement.sandboxed);
  trace.lookUps.set(statement.sql, found);
  return found;
}

/** Looks up some aggregates of all the rows. */
export async function lookUpRow(context: RunContext, rows: Rel, aggregates: Expr[]): Promise<Cell[]> {
  return (await lookUp(context, summarise(rows, [], aggregates)))[0] ?? [];
}
