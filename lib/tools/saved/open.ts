import { LRUCache } from "lru-cache";
import type { User } from "@/lib/accounts/access";
import { isAppError } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { type DatasetSchema, type StoredDataset, schemaOf, type Table, type TableSchema } from "@/lib/datasets/dataset";
import { getDataset, holdData, requireDataset } from "@/lib/datasets/repository";
import { sampleProfile } from "@/lib/datasets/sample-profile";
import type { Cell } from "@/lib/engines/engine";
import { reach } from "@/lib/query/bind/tables";
import type { RunContext } from "@/lib/query/context";
import { compile, rowsOf, spelledOut } from "@/lib/query/run";
import { type Column, countRows } from "@/lib/tree/expr";
import { limit, type Rel, select, summarise } from "@/lib/tree/rel";
import { contextFor } from "../context";
import { bindSaved, type Reader, savedName } from "./bind";

const SAMPLED_ROWS = 2000;

/** Every change of meanings opens a dataset anew, and must not read a warehouse again. */
async function sampled(rel: Rel, context: RunContext): Promise<Cell[][]> {
  const samples = processState(
    "saved-samples",
    () =>
      new LRUCache<string, Cell[][]>({
        maxSize: 8_000_000,
        sizeCalculation: (rows, key) => key.length + JSON.stringify(rows).length,
      }),
  );
  const { id, version, source } = context.dataset;
  const key = JSON.stringify([id, version, "file" in source && source.file, compile(rel, context).sql]);
  const rows = samples.get(key) ?? (await rowsOf(rel, context));
  samples.set(key, rows);
  return rows;
}

/** Gives the columns that have none a profile, from their first rows, and the relation to look their values up in. */
async function described(table: TableSchema, context: RunContext): Promise<Table> {
  const reached = reach(table);
  const fresh = reached.columns.filter((_, at) => !("profile" in (table.columns[at] ?? {}))) as Column[];
  const rows = spelledOut((await reached.open(context, fresh)).rel, context);
  const sample = await sampled(limit(select(rows, fresh), SAMPLED_ROWS), context);
  const isNew = fresh.length === table.columns.length;
  const counts = isNew && sample.length === SAMPLED_ROWS && context.dataset.source.kind === "duckdb";
  const [[counted] = []] = counts ? await sampled(summarise(rows, [], [countRows()]), context) : [];
  const rowCount = sample.length < SAMPLED_ROWS ? sample.length : Number(counted ?? table.rowCount);
  const columns = table.columns.map((one) => {
    const at = fresh.findIndex(({ name }) => name === one.name);
    if (at < 0) return one;
    const cells = sample.map((row) => row[at] ?? null);
    const profile = sampleProfile(
      cells,
      one.type,
      Math.max(rowCount, cells.length + Number(cells.length === SAMPLED_ROWS && !counts)),
    );
    return { ...one, profile, values: () => ({ rows, value: fresh[at] }) };
  });
  return { ...table, rowCount: isNew ? rowCount : table.rowCount, columns } as Table;
}

/** `passing` hears of a failure that the next attempt may not meet, such as a warehouse that is down. */
async function open(stored: StoredDataset, passing: () => void): Promise<StoredDataset> {
  const opened = (schema: DatasetSchema): StoredDataset => ({ ...stored, stored, tables: schema.tables as Table[] });
  const reading = <T>(schema: DatasetSchema, read: (context: RunContext) => Promise<T>): Promise<T> =>
    read(contextFor(opened(schema), { user: { id: stored.ownerId } })).catch((error) => {
      if (!isAppError(error) || ![400, 422].includes(error.status) || stored.source.kind !== "duckdb") passing();
      throw error;
    });
  const reader: Reader = {
    columnsOf: async (_, run, schema) =>
      (await reading(schema, run)).columns.map((one) => {
        const { type, format, grain, fiscalStart, binWidth, fn, pivot } = one;
        const style = { grain, fiscalStart, binWidth, fn };
        return { name: savedName(one), type, format, style, namedBy: pivot ? "cell" : "run" };
      }),
    describe: (table, schema) => reading(schema, (context) => described(table, context)),
  };
  const { schema, unusable } = await bindSaved(schemaOf(stored), reader);
  return { ...opened(schema), unusable };
}

/** The dataset as questions see it: its tables are the stored ones with their saved columns, then the saved ones. */
export function withSaved(dataset: StoredDataset): Promise<StoredDataset> {
  const { columns, tables } = dataset.meanings;
  if (dataset.stored || columns.length + tables.length === 0) return Promise.resolve(dataset);
  // A dataset is never changed in place, so what is opened of it is never stale.
  const known = processState("with-saved", () => new WeakMap<StoredDataset, Promise<StoredDataset>>());
  const forget = (): boolean => known.delete(dataset);
  const opening = known.get(dataset) ?? holdData(dataset, (held) => open(held, forget));
  known.set(dataset, opening);
  opening.catch(forget);
  return opening;
}

/** `requireDataset`, for code that asks questions of it. */
export async function openDataset(user: User, id: string): Promise<StoredDataset> {
  return withSaved(await requireDataset(user, id));
}

/** The same without a check of access: for code that has already made one. */
export async function getOpenDataset(id: string): Promise<StoredDataset> {
  return withSaved(await getDataset(id));
}
