import { badInput, isAppError, notFound } from "@/lib/base/errors";
import type { DatasetSchema, Followed, TableSchema, Unusable, Within } from "@/lib/datasets/dataset";
import type { SavedColumn, SavedTable } from "@/lib/datasets/meanings";
import { type Plan, type PlanStep, planSchema } from "@/lib/plan/plan";
import { formatCell } from "@/lib/present/format";
import { type Message, msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { type DerivedTable, isDerived } from "@/lib/query/bind/tables";
import type { RunContext } from "@/lib/query/context";
import { withColumn } from "@/lib/query/saved-column";
import { asStep, bindSteps, planTable, stepTable } from "@/lib/query/steps";
import type { Computed, ComputedColumn, StoredResult } from "@/lib/results/result";
import { column, literal } from "@/lib/tree/expr";
import { define, limit, type Rel, select } from "@/lib/tree/rel";
import { findTool } from "../registry";
import { bindStatement } from "../sql/bind-statement";
import type { ToolCall } from "../tool";
import { keptResult } from "./kept";

// Saved columns and tables join a schema one by one, each bound to what is there before it, so none can read itself.

type Rows = Pick<DerivedTable, "columns" | "open" | "rowCount">;
type Definition = SavedColumn | SavedTable;
type Run = (context: RunContext) => Promise<Computed>;

/** What only the data can tell. */
export type Reader = {
  /** The columns of a table that are not known until its call has run, as a pivot's are. */
  columnsOf(name: string, run: Run, schema: DatasetSchema): Promise<DerivedTable["columns"]>;
  /** The table with what is known of the values in its new columns. */
  describe?(table: TableSchema, schema: DatasetSchema): Promise<TableSchema>;
};

async function prepared(schema: DatasetSchema, { tool, args }: ToolCall): Promise<Run> {
  const found = findTool(tool);
  return found.prepare(found.parse(args), schema);
}

/** An earlier result that the call names is computed again from its own call. */
function withSources(context: RunContext, schema: DatasetSchema, { sources = {} }: SavedTable): RunContext {
  const earlierResult = async (id: string): Promise<StoredResult> => {
    const call = Object.hasOwn(sources, id) && sources[id];
    if (!call) throw notFound("result");
    const { id: datasetId, ownerId, version: dataVersion } = context.dataset;
    const computed = await (await prepared(schema, call))({ ...context, earlierResult });
    return { ...computed, id, ownerId, datasetId, dataVersion, call };
  };
  return { ...context, earlierResult };
}

/** A call that is a step as it stands, and whose columns the schema therefore gives. */
async function stepOf(schema: DatasetSchema, { name, call }: SavedTable): Promise<Rows | undefined> {
  const { sql, columns, allRows } = call.args as Partial<PlanStep>;
  if (call.tool === "run_sql" && sql) {
    return stepTable(schema, { name, sql, columns, allRows }, bindStatement).catch((error) =>
      isAppError(error) && error.detail.code === "sql-open-pivot" ? undefined : Promise.reject(error),
    );
  }
  const plan: Plan | undefined = call.tool === "query" ? planSchema.parse(call.args) : undefined;
  return plan && !plan.pivot && !plan.test ? planTable(await bindSteps(schema, plan, bindStatement)) : undefined;
}

/** A pivot's column of a period or a bin goes by its heading, and not by its first day or its edge. */
export function savedName({ name, pivot }: ComputedColumn): string {
  if (!pivot || pivot.value === null || !(pivot.grain || pivot.binWidth)) return name;
  const type = typeof pivot.value === "number" ? "number" : "date";
  return name.replace(String(pivot.value), () => formatCell(pivot.value, { ...pivot, type }, "en"));
}

/** A result's rows under these columns. One that the result lacks, as a pivot may under a filter, is blank. */
function rowsOf({ columns, rows, rowCount, sql, sandboxed }: Computed, wanted: DerivedTable["columns"]): Rel {
  const own = columns.map((one) => column(savedName(one), one));
  const listed: Rel = { kind: "values", rows: rows.length > 0 ? rows : [[]], columns: own };
  const whole: Rel =
    rows.length < rowCount
      ? { kind: "sql", text: sql, tables: [], trusted: !sandboxed, columns: own }
      : limit(listed, rows.length > 0 ? undefined : 0);
  return select(
    whole,
    wanted.map(({ name, type }) => define(own.find((one) => one.name === name) ?? literal(null, type), name)),
  );
}

async function bindTable(schema: DatasetSchema, saved: SavedTable, reader: Reader): Promise<DerivedTable> {
  const { name } = saved;
  const ran = async (): Promise<Rows> => {
    const call = await prepared(schema, saved.call);
    // A file's rows never change under its schema, whereas a warehouse's do.
    let known: Computed | undefined;
    const run: Run = async (context) => {
      const computed =
        known ?? (await keptResult(context.dataset, schema, saved, () => call(withSources(context, schema, saved))));
      if (schema.kind === "duckdb") known = computed;
      return computed;
    };
    const columns = await reader.columnsOf(name, run, schema);
    return { columns, rowCount: 0, open: async (context) => ({ rel: rowsOf(await run(context), columns), notes: [] }) };
  };
  const rows = (await stepOf(schema, saved)) ?? (await ran());
  const table = asStep(name, { ...rows, open: (context) => rows.open(withSources(context, schema, saved)) });
  const under = (within: Within): Promise<DerivedTable> =>
    bindTable({ ...schema, within }, saved, { columnsOf: async () => rows.columns });
  return asSaved(table, under);
}

/** A column that is drawn from no stored one is its own origin, so that its values can be looked up. */
function asSaved(table: DerivedTable, under: NonNullable<DerivedTable["under"]>): DerivedTable {
  const own: DerivedTable["columns"][number][] = table.columns;
  const columns = own.map((one) => ({
    ...one,
    computed: true as const,
    origin: one.origin ?? { table: table.name, column: one.name },
  }));
  return { ...table, columns, saved: true, under };
}

function replacing(schema: DatasetSchema, table: TableSchema): DatasetSchema {
  const at = schema.tables.findIndex(({ name }) => name === table.name);
  return { ...schema, tables: at < 0 ? [...schema.tables, table] : schema.tables.with(at, table) };
}

async function bindColumn(schema: DatasetSchema, { table: name, ...saved }: SavedColumn): Promise<TableSchema> {
  const table = findTable(schema, name);
  const extended = withColumn(schema, table, saved);
  if (!isDerived(table)) return extended;
  const on = (rows: DerivedTable): Promise<DerivedTable> =>
    stepTable(replacing(schema, rows), { name, table: name, calculated: [saved], allRows: true }, bindStatement);
  const under = async (within: Within): Promise<DerivedTable> =>
    asSaved({ ...(await on((await table.under?.(within)) ?? table)), columns: extended.columns }, under);
  return asSaved({ ...table, ...(await on(table)), columns: extended.columns, rowCount: table.rowCount }, under);
}

/** The schema with its saved columns and tables, and those that don't fit it. */
export async function bindSaved(
  stored: DatasetSchema,
  reader: Reader,
): Promise<{ schema: DatasetSchema; unusable: Unusable[] }> {
  let schema = stored;
  const waiting: Definition[] = [...stored.meanings.columns, ...stored.meanings.tables];
  const bind = async (saved: Definition): Promise<TableSchema> => {
    if ("formula" in saved) return bindColumn(schema, saved);
    if (schema.tables.some(({ name }) => name.toLowerCase() === saved.name.toLowerCase()))
      throw badInput(msg("saved-name-taken", { name: saved.name }));
    return bindTable(schema, saved, reader);
  };
  // One may wait for a later one, so each success starts again from the first: a table then sees every column it can.
  const problems = new Map<Definition, Message>();
  for (let at = 0; at < waiting.length; at++) {
    const saved = waiting[at] as Definition;
    try {
      const table = await bind(saved);
      schema = replacing(schema, (await reader.describe?.(table, replacing(schema, table))) ?? table);
      waiting.splice(at, 1);
      at = -1;
    } catch (error) {
      if (!isAppError(error)) throw error;
      problems.set(saved, error.detail);
    }
  }
  const unusable = waiting.map((saved) => ({
    ...("formula" in saved ? { table: saved.table, column: saved.name } : { table: saved.name }),
    problem: problems.get(saved) as Message,
  }));
  return { schema, unusable };
}

/** The schema as it would be on other stored tables or meanings. No row is read: a pivot keeps the columns it has `now`. */
export async function supposeSaved(stored: DatasetSchema, now: DatasetSchema): ReturnType<typeof bindSaved> {
  return bindSaved(stored, {
    async columnsOf(name) {
      return findTable(now, name).columns.filter(({ saved }) => !saved);
    },
  });
}

/** A board's filter reaches the tables that a saved table reads, as it does those of a step. */
export async function underBoard(schema: DatasetSchema): Promise<DatasetSchema> {
  const { within } = schema;
  if (!within || within.saved) return schema;
  const saved: NonNullable<Within["saved"]> = new Map();
  for (const table of schema.tables.filter(isDerived)) {
    const { under } = table;
    const bound = async (period?: string): Promise<{ table: TableSchema; followed: Followed[] }> => {
      const followed: Followed[] = [];
      const report = (one: Followed): number => followed.push(one);
      return { table: (await under?.({ ...within, saved, period, report })) ?? table, followed };
    };
    const timeless = await bound();
    saved.set(table.name, { timeless, inPeriod: within.period ? await bound(within.period) : timeless });
  }
  return { ...schema, within: { ...within, saved } };
}
