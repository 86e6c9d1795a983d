import { badInput, isAppError } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import type { RowFacts } from "@/lib/datasets/row-facts";
import { stepsOn } from "@/lib/plan/clean";
import { describeStep } from "@/lib/plan/describe";
import type { CleanStep, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { dialectOf } from "@/lib/sql/dialects";
import type { Column } from "@/lib/tree/expr";
import { columnsOf, named, select } from "@/lib/tree/rel";
import { bindScope } from "../bind/bind-scope";
import { findTable } from "../bind/names";
import { type CleanedTable, isCleaned, type Opened, type Reached, reach } from "../bind/tables";
import type { RunContext } from "../context";
import { bucket, extract, formula, hide, rename, split } from "./columns";
import { dedupe, drop, lookup, unlist } from "./rows";
import { type Change, carried, type Operation, type Stage } from "./stage";
import { fill, merge, replace, retype } from "./values";

// A table with cleaning steps done to it. One question, a file's recipe and a warehouse all go through here.

const OPERATIONS: Record<CleanStep["op"], Operation> = {
  ...{ dedupe, drop, lookup, unlist },
  ...{ merge, replace, fill, retype },
  ...{ split, extract, bucket, formula, rename, hide },
};

/** Its rows hold its `columns`, then those of its `order`. */
export type Cleaned = Stage & {
  /** Of the buckets that it has made. */ orders: RowFacts["orders"];
  open(context: RunContext): Promise<Opened>;
};

export function uncleaned(schema: DatasetSchema, table: TableSchema): Cleaned {
  const { columns, position, open } = reach(table, dialectOf(schema.kind).rowPosition);
  const order = position ? [position] : [];
  return {
    schema,
    table: table.name,
    columns: columns.filter((one) => one.kind === "column"),
    order,
    orders: [],
    open,
  };
}

/** Checks a step against the schema alone. */
export function changeBy(stage: Stage, step: CleanStep): Required<Change> {
  return { order: stage.order, rows: (input) => input, ...OPERATIONS[step.op](stage, step) };
}

export function afterStep(before: Cleaned, step: CleanStep): Cleaned {
  const { columns, order, rows } = changeBy(before, step);
  const made = columns.find((one) => !before.columns.includes(one));
  const renamed = step.op === "rename" ? before.columns.find((one) => !columns.includes(one)) : undefined;
  const labels =
    step.op === "bucket"
      ? step.buckets?.map(({ name }) => name)
      : before.orders.find(({ column }) => column === renamed?.name)?.labels;
  const names = columns.map(({ name }) => name.toLowerCase());
  const twice = columns.find((_, at) => names.indexOf(names[at] ?? "") !== at);
  if (twice) throw badInput(msg("clean-name-taken", { name: twice.name }));
  const defs = [...columns, ...order].map(carried);
  return {
    ...before,
    orders: made && labels ? [...before.orders, { column: made.name, labels }] : before.orders,
    columns: columnsOf(defs.slice(0, columns.length)),
    order: columnsOf(defs.slice(columns.length)),
    async open(context) {
      const { rel, notes } = await before.open(context);
      // Named, so that the next step reads its outcome and does not repeat its expressions.
      return { rel: named(`${before.table} ${step.op}`, select(await rows(rel, context), defs)), notes };
    },
  };
}

function inCleanStep(step: CleanStep, error: unknown): unknown {
  if (!isAppError(error) || error.status !== 400) return error;
  return badInput(msg("in-step", { step: step.op, problem: error.detail }));
}

export function cleaned(schema: DatasetSchema, table: TableSchema, steps: CleanStep[]): Cleaned {
  return stepsOn(steps).reduce(
    (before, step) => {
      try {
        return afterStep(before, step);
      } catch (error) {
        throw inCleanStep(step, error);
      }
    },
    uncleaned(schema, table),
  );
}

export function schemaColumns(columns: Column[]): TableSchema["columns"] {
  return columns.map(({ name, type, format, scale }) => ({ name, type, format, scale }));
}

function cleanedTable(schema: DatasetSchema, table: TableSchema, steps: CleanStep[]): CleanedTable {
  const note = msg("cleaned-for-answer", { steps: steps.map(describeStep) });
  const own = reach(table);
  // Each use of a table needs columns of its own.
  const reachIt = (): Reached => {
    const { columns, order, orders, open } = cleaned(schema, table, steps);
    const styleOf = (name: string) => own.columns.find((one) => one.name === name)?.style;
    return {
      ...own,
      columns: columns.map((one) => ({
        ...one,
        table: table.name,
        style: one.origin && styleOf(one.name),
        labels: orders.find(({ column }) => column === one.name)?.labels,
      })),
      position: order[0],
      open: (context) => open(context).then(({ rel, notes }) => ({ rel, notes: [...notes, note] })),
    };
  };
  const columns = schemaColumns(cleaned(schema, table, steps).columns);
  return { name: table.name, rowCount: table.rowCount, facts: table.facts, columns, uncleaned: table, reach: reachIt };
}

/** The schema in which a plan's table is cleaned as the plan says, and that table's name. */
export function cleanedFor(given: DatasetSchema, { table, clean }: Plan): { schema: DatasetSchema; table?: string } {
  const steps = stepsOn(clean);
  if (steps.length === 0) return { schema: given };
  const schema = { ...given, tables: given.tables.map((one) => (isCleaned(one) ? one.uncleaned : one)) };
  const mentioned = steps.flatMap(({ column, columns = [] }) => (column ? [column] : columns));
  const own = table ? findTable(schema, table) : bindScope({ ...schema, within: undefined }, {}, mentioned).table;
  const tables = schema.tables.map((one) => (one === own ? cleanedTable(schema, own, steps) : one));
  return { schema: { ...schema, tables }, table: own.name };
}
