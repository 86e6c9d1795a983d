import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import { uniqueByContent } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import { type Measure, planSchema } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { type Population, resolvePopulation } from "@/lib/query/filters/population";
import { findMetric } from "@/lib/query/grouping/measures";
import type { Field } from "@/lib/query/scope/field";
import { bindScope, type Scope, type ScopeArgs } from "@/lib/query/scope/scope";
import type { Computed } from "@/lib/results/result";
import type { Run, RunContext } from "../../tool";

export const columnName = z.string().min(1).max(500);
/** The arguments that every statistical tool shares with a plan. */
export const scopeInput = planSchema.pick({ table: true, filters: true, allRows: true });

/** A statistical tool at work on the rows of its call. */
export type Study = {
  scope: Scope;
  population: Population;
  context: RunContext;
  /** Runs a statement, and lists it in the result's SQL. */
  ask(sql: string): Promise<Cell[][]>;
};

/** Without `sql`, the result shows every statement that was asked. */
export type Findings = Omit<Computed, "rowCount" | "sql"> & Partial<Pick<Computed, "rowCount" | "sql">>;

/** Call it once every field has been named, so that their joins are known. */
export function studyRun(scope: Scope, work: (study: Study) => Promise<Findings>): Run {
  return async (context) => {
    const population = await resolvePopulation(scope, context);
    const statements: string[] = [];
    const ask = async (sql: string): Promise<Cell[][]> => {
      statements.push(sql);
      return (await context.engine.run(sql, context.signal)).rows;
    };
    const findings = await work({ scope, population, context, ask });
    const notes = uniqueByContent([...population.notes, ...findings.notes]);
    return { rowCount: findings.rows.length, sql: statements.join(";\n\n"), ...findings, notes };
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
export function asDouble({ sql, type }: Pick<Field, "sql" | "type">): string {
  return `cast(${type === "boolean" ? `cast(${sql} as integer)` : sql} as double precision)`;
}

export function notBlank({ sql }: { sql: string }): string {
  return `${sql} is not null`;
}

/** The scope of a call about a measure. A metric brings its own table. */
export function measureScope(
  schema: DatasetSchema,
  args: ScopeArgs & { measure: Measure },
  columns: (string | undefined)[],
): Scope {
  const { fn, column } = args.measure;
  if (fn !== "metric") return bindScope(schema, args, [column, ...columns]);
  return bindScope(schema, { ...args, table: args.table ?? findMetric(schema, column).table });
}
