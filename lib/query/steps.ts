import { badInput, isAppError } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Plan, PlanStep } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { isSame } from "@/lib/tree/expr";
import { named } from "@/lib/tree/rel";
import { actualsOf } from "./bind/actuals";
import { measureValue } from "./bind/measure";
import { type BoundPlan, bindPlan } from "./bind/plan";
import type { DerivedTable, Opened } from "./bind/tables";
import { nounOfRows } from "./bind/things";
import { calendarTable } from "./calendar";
import type { RunContext, Trace } from "./context";
import { selectionOf } from "./lower/plan";
import { wholeOf } from "./lower/selection";
import { notesOf, resolvePlan } from "./resolve/plan";

// A step is a table of the schema for all that follows it.

/** Checks an SQL statement against a schema, and gives it as a table. */
export type BindStatement = (
  statement: Pick<PlanStep, "columns" | "grouped"> & { sql: string },
  schema: DatasetSchema,
) => Promise<Pick<DerivedTable, "columns" | "open" | "outline">>;

function columnsOf({ columns, listed, groups, measures }: BoundPlan): DerivedTable["columns"] {
  return columns.map(
    ({ name, type, format, grain, fiscalStart, binWidth, label, fn, source, group, measure, derived, labels }, at) => {
      const field = listed[at] ?? (group === undefined ? undefined : groups[group]?.key);
      const of = measure === undefined || derived ? undefined : measures[measure];
      // The least or greatest value is still one of its column's.
      const picked = of && (fn === "min" || fn === "max") && of.field?.type === type ? of.field.origin : undefined;
      return {
        name,
        type,
        format,
        labels,
        scale: (field ?? (of && measureValue(of)))?.scale,
        origin: field && (!grain || isTimeGrain(grain)) ? field.origin : picked,
        // A label that words a measure's filters needs their values, which only the data can give.
        style: {
          grain,
          fiscalStart,
          binWidth,
          fn,
          source,
          label: of?.filters.length || group !== undefined ? undefined : label,
        },
      };
    },
  );
}

type Rows = Pick<DerivedTable, "columns" | "open" | "rowCount" | "noun" | "facts">;

/** A list that keeps the rows of every scenario, and their column, hands that fact to what reads it. */
function factsOf({ scope, listed, plan }: BoundPlan): Rows["facts"] {
  const scenarios = actualsOf(scope, scope.computed).flatMap(({ field, actuals }) => {
    const column = plan.limit || plan.nth ? undefined : listed.find((one) => isSame(one, field))?.name;
    return column ? { column, actuals } : [];
  });
  return scenarios[0] && { repeats: [], spans: [], lists: [], orders: [], scenarios };
}

export function planTable(bound: BoundPlan, isStep = false): Rows {
  return {
    columns: columnsOf(bound),
    rowCount: bound.scope.table.rowCount,
    noun: nounOfRows(bound),
    facts: factsOf(bound),
    async open(context) {
      const resolved = await resolvePlan(bound, context, isStep);
      const { base, table } = bound.scope;
      const { where, wording } = resolved.population;
      if (!base.derived) context.trace.populations.push({ table: table.name, wording: wording(), whole: !where });
      return { rel: wholeOf(selectionOf(resolved)), notes: notesOf(resolved) };
    },
  };
}

export function withoutDefaults(schema: DatasetSchema): DatasetSchema {
  return { ...schema, meanings: { ...schema.meanings, defaultFilters: [] } };
}

export async function stepTable(
  schema: DatasetSchema,
  step: PlanStep,
  bindStatement: BindStatement,
): Promise<DerivedTable> {
  const { name, sql, columns, grouped, editOf: _, history, unfiltered, calendar, ...plan } = step;
  if (calendar) return calendarTable(schema, { ...step, calendar });
  const board = unfiltered ? undefined : schema.within;
  const within = board && history ? { ...board, period: undefined } : board;
  const inner = { ...(plan.allRows ? withoutDefaults(schema) : schema), within };
  const [part] = Object.entries(plan).find(([key, value]) => key !== "allRows" && value !== undefined) ?? [];
  if (sql && part) throw badInput(msg("op-takes-no-such", { op: "sql", argument: part }));
  const table = sql
    ? { rowCount: 0, ...(await bindStatement({ sql, columns, grouped }, inner)) }
    : planTable(bindPlan(inner, plan), true);
  return { ...asStep(name, table), history };
}

/** Rows under a name. They are opened once for a call, however often they are used, and so are computed once. */
export function asStep(name: string, table: Rows): DerivedTable {
  const opened = new WeakMap<Trace, Promise<Opened>>();
  const open = (context: RunContext): Promise<Opened> => {
    const made =
      opened.get(context.trace) ?? table.open(context).then(({ rel, notes }) => ({ rel: named(name, rel), notes }));
    opened.set(context.trace, made);
    return made;
  };
  return { ...table, name, open };
}

/** The schema with one more table. */
export async function withStep(
  schema: DatasetSchema,
  step: PlanStep,
  bindStatement: BindStatement,
): Promise<DatasetSchema> {
  const table = await stepTable(schema, step, bindStatement).catch((error) => {
    throw inStep(step.name, error);
  });
  const isOther = ({ name }: { name: string }): boolean => name.toLowerCase() !== table.name.toLowerCase();
  // A step may take a stored table's name, but not its keys or its default filter.
  const { relations, defaultFilters } = schema.meanings;
  const meanings = {
    ...schema.meanings,
    relations: relations.filter(({ to }) => isOther({ name: to.table })),
    defaultFilters: defaultFilters.filter(({ table: name }) => isOther({ name })),
  };
  return { ...schema, meanings, tables: [...schema.tables.filter(isOther), table] };
}

/** Checks a plan and its steps against the schema alone. With no table, it is on the last step that it does not join. */
export async function bindSteps(schema: DatasetSchema, plan: Plan, bindStatement: BindStatement): Promise<BoundPlan> {
  let known = schema;
  for (const step of plan.steps ?? []) known = await withStep(known, { allRows: plan.allRows, ...step }, bindStatement);
  const last = plan.steps?.findLast(({ name }) => !plan.join?.some(({ table }) => table === name));
  return bindPlan(known, { ...plan, table: plan.table ?? last?.name });
}

function inStep(step: string, error: unknown): unknown {
  return isAppError(error) && error.status === 400 ? badInput(msg("in-step", { step, problem: error.detail })) : error;
}
