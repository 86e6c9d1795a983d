import { rm } from "node:fs/promises";
import { desc, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { checkAccess, type Intent, type User, visibleTo } from "@/lib/accounts/access";
import { setReaders } from "@/lib/accounts/sharing";
import { notFound } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { duckdbEngine } from "@/lib/engines/duckdb/engine";
import { holdFile, retireFile } from "@/lib/engines/duckdb/pool";
import { datasets } from "@/lib/store/datasets";
import { db, flushStore } from "@/lib/store/db";
import { keepReserve } from "@/lib/store/reserve";
import type { StoredDataset } from "./dataset";
import { datasetPath } from "./files";
import { findRowFacts, guessRowFacts } from "./find-row-facts";
import { type Meanings, meaningsSchema, type Synonym } from "./meanings";

// Every question needs its dataset, and a wide one's profile is slow to parse.
function loaded(): LRUCache<string, StoredDataset> {
  return processState("datasets", () => new LRUCache({ max: 64 }));
}

/** Reads that fill the cache take turns with writes, so that it is never stale and no update is lost. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  return processState("dataset-turns", () => new PQueue({ concurrency: 1 })).add(work);
}

function fromRow(row: typeof datasets.$inferSelect): StoredDataset {
  return { ...row, meanings: meaningsSchema.parse(row.meanings) };
}

/** A table that was stored without its row facts gets them when it is first opened. A warehouse is not read for that. */
async function withRowFacts(dataset: StoredDataset): Promise<StoredDataset> {
  if (dataset.tables.every(({ facts }) => facts)) return dataset;
  const file = dataFile(dataset);
  const tables = [];
  for (const table of dataset.tables) {
    const facts = table.facts ?? (file ? await findRowFacts(duckdbEngine(file).run, table) : guessRowFacts(table, []));
    tables.push({ ...table, facts });
  }
  await db().update(datasets).set({ tables }).where(eq(datasets.id, dataset.id));
  return { ...dataset, tables };
}

async function load(id: string): Promise<StoredDataset | undefined> {
  if (!loaded().has(id)) {
    const [row] = await db().select().from(datasets).where(eq(datasets.id, id));
    // A dataset whose file is damaged must still open, to be deleted.
    if (row) loaded().set(id, await withRowFacts(fromRow(row)).catch(() => fromRow(row)));
  }
  return loaded().get(id);
}

function existing(dataset: StoredDataset | undefined): StoredDataset {
  if (!dataset) throw notFound("dataset");
  return dataset;
}

export async function findDataset(id: string): Promise<StoredDataset | undefined> {
  return loaded().get(id) ?? inTurn(() => load(id));
}

/** Without a check of access: for code that has already made one. */
export async function getDataset(id: string): Promise<StoredDataset> {
  return existing(await findDataset(id));
}

export async function requireDataset(user: User, id: string, intent: Intent = "read"): Promise<StoredDataset> {
  const dataset = await getDataset(id);
  await checkAccess(user, "dataset", dataset, intent);
  return dataset;
}

/**
 * Keeps a version's file for as long as `work` lasts. If that version has gone already, `work` gets the latest. What
 * fails because the dataset was deleted meanwhile says so.
 */
export async function holdData<T>(dataset: StoredDataset, work: (held: StoredDataset) => Promise<T>): Promise<T> {
  const latest = await getDataset(dataset.id);
  const held = dataFile(latest) === dataFile(dataset) ? dataset : latest;
  const file = dataFile(held);
  const release = file ? holdFile(file) : undefined;
  try {
    return await work(held);
  } catch (error) {
    await inTurn(async () => existing(await load(dataset.id)));
    throw error;
  } finally {
    await release?.();
  }
}

export async function listDatasets(user: User): Promise<StoredDataset[]> {
  const visible = visibleTo(user, "dataset", datasets);
  return (await db().select().from(datasets).where(visible).orderBy(desc(datasets.updatedAt))).map(fromRow);
}

/** Lists a dataset whose files are already synced to disk. */
export function insertDataset(dataset: StoredDataset): Promise<void> {
  return inTurn(async () => {
    await db().insert(datasets).values(dataset);
    loaded().set(dataset.id, dataset);
    await flushStore();
  });
}

export type DatasetChange = Partial<Omit<StoredDataset, "id" | "updatedAt">>;

/** Applies a change to the dataset as it is now. A data file that the change supersedes goes with its last reader. */
export function updateDataset(id: string, change: (current: StoredDataset) => DatasetChange): Promise<StoredDataset> {
  return inTurn(async () => {
    const before = existing(await load(id));
    const changed = { ...change(before), updatedAt: Date.now() };
    await db().update(datasets).set(changed).where(eq(datasets.id, id));
    const after = { ...before, ...changed };
    loaded().set(id, after);
    await flushStore();
    if (dataFile(before) !== dataFile(after)) await retireData(before);
    return after;
  });
}

export function updateMeanings(id: string, change: (current: Meanings) => Partial<Meanings>): Promise<StoredDataset> {
  return updateDataset(id, ({ meanings }) => ({ meanings: { ...meanings, ...change(meanings) } }));
}

export function keepSynonym(id: string, synonym: Synonym): Promise<StoredDataset> {
  // A word names one column, but may name a value in each of several.
  const replaced = (old: Synonym): boolean =>
    old.word.toLowerCase() === synonym.word.toLowerCase() &&
    (synonym.value === undefined
      ? old.value === undefined
      : old.table === synonym.table && old.column === synonym.column);
  return updateMeanings(id, ({ synonyms }) => ({ synonyms: [...synonyms.filter((old) => !replaced(old)), synonym] }));
}

/** Its chats, results and logged requests go with it, by foreign key. */
export function deleteDataset(id: string): Promise<void> {
  return inTurn(async () => {
    const dataset = existing(await load(id));
    await db().delete(datasets).where(eq(datasets.id, id));
    loaded().delete(id);
    // A file named on the command line comes back under the same id. This also flushes the store.
    await setReaders("dataset", id, []);
    await retireData(dataset);
    await rm(datasetPath(id), { recursive: true, force: true });
    await keepReserve();
  });
}

function dataFile({ id, source }: StoredDataset): string | undefined {
  return source.kind === "duckdb" ? datasetPath(id, source.file) : undefined;
}

async function retireData(dataset: StoredDataset): Promise<void> {
  const file = dataFile(dataset);
  if (file) await retireFile(file);
}
