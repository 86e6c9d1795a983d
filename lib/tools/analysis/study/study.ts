import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import { uniqueByContent } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import { type Measure, planSchema } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { bindScope, type ScopeArgs } from "@/lib/query/bind/bind-scope";
import type { Field } from "@/lib/query/bind/field";
import { findMetric } from "@/lib/query/bind/measure";
import type { Scope } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import { filtersAsRead } from "@/lib/query/resolve/clauses";
import { type Population, resolvePopulation } from "@/lib/query/resolve/population";
import { compile, rowsOf } from "@/lib/query/run";
import type { Computed } from "@/lib/results/result";
import { asNumber, call, type Expr } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import type { Run } from "../../tool";

export const columnName = z.string().min(1).max(500);
/** The arguments that every statistical tool shares with a plan. */
export const scopeInput = planSchema.pick({ table: true, filters: true, allRows: true });

/** A statistical tool at work on the rows of its call. */
export type Study = {
  scope: Scope;
  population: Population;
  context: RunContext;
  /** Runs a query, and lists it in the result's SQL. */
  ask(rel: Rel): Promise<Cell[][]>;
};

/** Without `sql`, the result shows every statement that was asked. */
export type Findings = Omit<Computed, "rowCount" | "sql"> & Partial<Pick<Computed, "rowCount" | "sql">>;

/** `reads` are all the fields that the work may use, which say what related tables it needs. */
export function studyRun(scope: Scope, reads: Expr[], work: (study: Study) => Promise<Findings>): Run {
  return async (context) => {
    const population = await resolvePopulation(scope, context, reads);
    const statements: string[] = [];
    const ask = (rel: Rel): Promise<Cell[][]> => {
      statements.push(compile(rel, context).sql);
      return rowsOf(rel, context);
    };
    const findings = await work({ scope, population, context: population.context, ask });
    const notes = uniqueByContent([...population.notes, ...findings.notes]);
    const filters = filtersAsRead([...population.clauses, ...population.board]);
    const settled = { table: scope.table.name, filters: filters.length > 0 ? filters : undefined };
    const sql = statements.join(";\n\n");
    return { rowCount: findings.rows.length, sql, ...findings, settled: { ...settled, ...findings.settled }, notes };
  };
}

/** The call was sound, but these rows can't answer it. */
export function cannotTell(reason: Message): Error {
  return appError(422, reason);
}

/** A column of a related table repeats for each row that points to it, which would inflate every count and test. */
export function ownField(scope: Scope, field: Field, tool: string): Field {
  if (field.table === scope.table.name) return field;
  throw badInput(msg("join-counts-twice", { fn: tool, column: field.name, one: field.table, many: scope.table.name }));
}

/** Squares of integers would overflow, and PostgreSQL and Trino would keep decimals. */
export function asDouble(value: Expr): Expr {
  return call("to_double", asNumber(value));
}

/** The scope of a call about a measure over time, which a board's period leaves alone. A metric brings its own table. */
export function measureScope(
  schema: DatasetSchema,
  args: ScopeArgs & { measure: Measure },
  columns: (string | undefined)[],
): Scope {
  const { fn, column } = args.measure;
  const table = args.table ?? (fn === "metric" ? findMetric(schema, column).table : undefined);
  return bindScope(schema, { ...args, table }, [column, ...columns], () => true);
}
