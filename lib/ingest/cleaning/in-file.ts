import { newId } from "@/lib/base/ids";
import {
  asCleaned,
  cleanEach,
  looksUp,
  plainContext,
  type Replayed,
  replay,
  skippedNotes,
  sourceOf,
} from "@/lib/cleaning/replay";
import type { StoredDataset, Table } from "@/lib/datasets/dataset";
import { profileTable } from "@/lib/datasets/profile";
import { queryFailure } from "@/lib/engines/duckdb/failures";
import { STORED_AS } from "@/lib/engines/duckdb/types";
import type { Engine, RunSql } from "@/lib/engines/engine";
import type { CleanStep } from "@/lib/plan/plan";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { quoteName } from "@/lib/sql/quote";
import { define, select, sort } from "@/lib/tree/rel";
import type { Built } from "../build-table";
import type { Piece } from "../load/load-sheet";
import { recipeOf, storedPiece } from "../stored-tables";
import type { Workshop } from "../workshop";

// A file's cleaned table is stored, so that questions pay nothing for it. The table as it was read lies beside it, so
// that a step can be changed, or a file appended, without reading the originals again.

/** A step's formula or pattern is the user's, so its failure is no fault of ours. */
function explained({ run, signal }: Workshop): RunSql {
  return (sql) => run(sql).catch((error) => Promise.reject(signal.aborted ? error : queryFailure(error)));
}

function replayIn(shop: Workshop, dataset: StoredDataset, source: Table, steps: CleanStep[]): Promise<Replayed> {
  const engine: Engine = {
    kind: "duckdb",
    run: explained(shop),
    stream() {
      throw new Error("A workshop streams nothing");
    },
  };
  return replay(source, steps, plainContext(dataset, engine, shop.signal));
}

function rowsSql({ stage, rel }: Replayed, tables: Table[]): string {
  const ordered = sort(
    rel,
    stage.order.map((by) => ({ by })),
  );
  return printSql(
    select(
      ordered,
      stage.columns.map((one) => define(one)),
    ),
    dialectOf("duckdb"),
    tables,
  );
}

async function storeCleaned(shop: Workshop, dataset: StoredDataset, read: Table, steps: CleanStep[]): Promise<Table> {
  const [target, aside] = [quoteName(read.name), `uncleaned_${newId()}`];
  await shop.run(`alter table ${target} rename to ${quoteName(aside)}`);
  const source = { ...read, path: [aside] };
  const tables = dataset.tables.map((one) => (one === read ? source : one));
  const replayed = await replayIn(shop, { ...dataset, tables }, source, steps);
  const columns = replayed.stage.columns.map(({ name, type, format }) => ({ name, type, ...(format && { format }) }));
  const definitions = columns.map(({ name, type }) => `${quoteName(name)} ${STORED_AS[type]}`);
  await explained(shop)(`create table ${target} (${definitions}); insert into ${target} ${rowsSql(replayed, tables)}`);
  return asCleaned(await profileTable(shop.run, read.name, columns), replayed, { source, steps });
}

/** Cleans the tables of a new version that are still as they were read, by their recipes. */
export async function withCleaning(shop: Workshop, dataset: StoredDataset, built: Built[]): Promise<Built[]> {
  const all = built.map(({ table, recipe }) => ({
    source: table,
    steps: recipe.clean ?? [],
    done: table.cleaning && table,
  }));
  const tables = await cleanEach(all, ({ source, steps }, now) =>
    storeCleaned(shop, { ...dataset, tables: now }, source, steps),
  );
  return built.map((one, at) => ({ ...one, table: tables[at] ?? one.table }));
}

async function copy(shop: Workshop, dataset: StoredDataset, table: Table, name: string): Promise<void> {
  await shop.run(`create table ${quoteName(name)} as from ${(await storedPiece(shop, dataset, table)).table}`);
}

/** Brings a table into a new version as it was read. */
export async function copyAsRead(shop: Workshop, dataset: StoredDataset, table: Table): Promise<Table> {
  const { path: _aside, ...read } = sourceOf(table);
  await copy(shop, dataset, sourceOf(table), table.name);
  return read;
}

/** Brings a table into a new version unchanged, unless what it looks up may have changed. */
export async function copyTable(shop: Workshop, dataset: StoredDataset, table: Table): Promise<Table> {
  const { cleaning } = table;
  if (!cleaning || looksUp(cleaning.steps).length > 0) return copyAsRead(shop, dataset, table);
  await copy(shop, dataset, table, table.name);
  await copy(shop, dataset, cleaning.source, String(cleaning.source.path));
  return table;
}

/** What the table's kept steps would make of these rows. */
export async function cleanedPiece(shop: Workshop, dataset: StoredDataset, table: Table, piece: Piece): Promise<Piece> {
  const steps = recipeOf(dataset, table.name).clean ?? [];
  if (steps.length === 0) return piece;
  const name = `t${newId()}`;
  await shop.run(`create temp table ${name} as from ${piece.table}`);
  const source = { ...(await profileTable(shop.run, name, piece.columns)), name: table.name, path: ["temp", name] };
  const tables = dataset.tables.map((one) =>
    one.name === table.name ? source : { ...one, path: ["published", one.name] },
  );
  const replayed = await replayIn(shop, { ...dataset, tables }, source, steps);
  const sql = rowsSql({ ...replayed, stage: { ...replayed.stage, order: [] } }, tables);
  const columns = replayed.stage.columns.map(({ name, type, format }) => ({ name, type, format }));
  const notes = skippedNotes({ ...source, cleaning: { source, steps, skipped: replayed.skipped } });
  return { table: `(${sql})`, columns, notes };
}
