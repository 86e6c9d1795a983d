import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { parseSymbolicPeriod } from "@/lib/plan/periods";
import type { CleanStep, Filter } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { allOf, anyOf, type Column, column, type Expr, literal, type Origin } from "@/lib/tree/expr";
import { type Def, define, derive, type Rel } from "@/lib/tree/rel";
import { bindScope } from "../bind/bind-scope";
import { bindFilter } from "../bind/filter";
import { fieldOf, type Scope } from "../bind/scope";
import type { RunContext } from "../context";
import { resolveFilters } from "../resolve/clauses";

/** A table between two cleaning steps. `order` puts its rows as the file had them, and a warehouse has none. */
export type Stage = { schema: DatasetSchema; table: string; columns: Column[]; order: Column[] };

/** What a step makes of a stage: its columns, known from the schema alone, and its rows, which may hold more. */
export type Change = {
  columns: Column[];
  order?: Column[];
  rows?(input: Rel, context: RunContext): Rel | Promise<Rel>;
};
export type Operation = (stage: Stage, step: CleanStep) => Change;

export function needed<Key extends keyof CleanStep>(step: CleanStep, key: Key): NonNullable<CleanStep[Key]> {
  const given = step[key];
  if (given !== undefined && !(Array.isArray(given) && given.length === 0)) return given;
  throw badInput(msg("measure-needs", { fn: step.op, argument: key }));
}

/** The stage's own columns and no others, for formulas and filters. */
export function scopeOf({ schema, table, columns }: Stage): Scope {
  const base = {
    name: table,
    // A kept step must also run on a file that lacks the values it names, so they are not looked up.
    columns: columns.map((one) => ({ ...one, table, origin: undefined })),
    open: () => Promise.reject(new Error("A stage is only named")),
  };
  const tables = [{ name: table, rowCount: 0, columns }];
  const meanings = { ...schema.meanings, relations: [], columns: [] };
  return { ...bindScope({ kind: schema.kind, tables, meanings }, { table }), base };
}

export function columnNamed(stage: Stage, name: string): Column {
  const field = fieldOf(scopeOf(stage), name);
  return stage.columns.find(({ id }) => field.kind === "column" && id === field.id) as Column;
}

export function subjectOf(stage: Stage, step: CleanStep): Column {
  return columnNamed(stage, needed(step, "column"));
}

/** The condition that filters make, once the data has told what "the latest month" is. */
export function testOf(stage: Stage, filters: Filter[]): (rows: Rel, context: RunContext) => Promise<Expr> {
  const scope = scopeOf(stage);
  const bound = filters.map((filter) => {
    if (filter.result) throw badInput(msg("op-takes-no-such", { op: "clean", argument: "result" }));
    // A warehouse's steps are kept as a query, in which "the latest month" would stay what it is today.
    if (stage.schema.kind !== "duckdb" && filter.op === "period" && parseSymbolicPeriod(String(filter.value)))
      throw badInput(msg("clean-moving-period"));
    return bindFilter(scope, filter);
  });
  return async (rows, context) => {
    const clauses = await resolveFilters(
      bound,
      context,
      () => rows,
      () => rows,
    );
    return allOf(clauses.map((clause) => anyOf(clause.map(({ test }) => test)))) ?? literal(false);
  };
}

/** A column that is only passed along, which does not make it one that the answer has read. */
export function carried(one: Column): Def {
  return { ...define(one), expr: { ...one, origin: undefined } };
}

export function swapped({ columns }: Stage, old: Column, made: Column): Column[] {
  return columns.map((one) => (one === old ? made : one));
}

/** New values for a column, in its place. */
export function rewritten(stage: Stage, old: Column, expr: Expr, origin?: Origin): Change {
  const made = column(old.name, expr, { origin });
  return { columns: swapped(stage, old, made), rows: (input) => derive(input, [{ column: made, expr }]) };
}

/** New columns, after the one that they are made from or else at the end. */
export function added({ columns }: Stage, defs: Def[], after?: Column): Change {
  const place = after ? columns.indexOf(after) + 1 : columns.length;
  return {
    columns: columns.toSpliced(place, 0, ...defs.map((def) => def.column)),
    rows: (input) => derive(input, defs),
  };
}
