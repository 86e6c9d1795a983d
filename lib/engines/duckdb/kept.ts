import type { DuckDBInstance } from "@duckdb/node-api";
import { newId } from "@/lib/base/ids";
import { best } from "@/lib/base/lists";
import { processState } from "@/lib/base/process-state";
import { pathSql } from "@/lib/sql/quote";
import type { Kept, RunSql, Shelf } from "../engine";
import { queryMegabytes } from "./memory";

/** The database in memory, beside a dataset's file, in which results are kept for later queries. */
export const KEPT_DATABASE = "kept results";

const CELL_BYTES = 16;
/** Even one row takes a block for each column. */
const COLUMN_BYTES = 2 ** 18;

type Entry = { rows: string; columns: string[]; made: Promise<Kept>; bytes: number; users: number };

/** Least recently used first. It goes with its instance, and so with the version of the data. */
function shelfOf(instance: DuckDBInstance): Set<Entry> {
  const shelves = processState("kept-results", () => new WeakMap<DuckDBInstance, Set<Entry>>());
  if (!shelves.has(instance)) shelves.set(instance, new Set());
  return shelves.get(instance) as Set<Entry>;
}

async function dropSurplus(instance: DuckDBInstance): Promise<void> {
  const shelf = shelfOf(instance);
  let surplus = [...shelf].reduce((sum, { bytes }) => sum + bytes, 0) - (queryMegabytes() * 2 ** 20) / 8;
  for (const entry of shelf) {
    if (surplus <= 0) return;
    if (entry.users > 0) continue;
    shelf.delete(entry);
    surplus -= entry.bytes;
    const connection = await instance.connect();
    await connection.run(`drop table ${pathSql((await entry.made).path)}`).finally(() => connection.closeSync());
  }
}

/** What `work` keeps or finds stays until it is done, and afterwards for as long as there is room. */
export async function keeping<T>(
  instance: DuckDBInstance,
  run: RunSql,
  work: (shelf: Shelf) => Promise<T>,
): Promise<T> {
  const shelf = shelfOf(instance);
  const used: Entry[] = [];

  async function make(sql: string, columns: string[]): Promise<Kept> {
    const path = [KEPT_DATABASE, "main", newId()];
    const { rows } = await run(`create table ${pathSql(path)} as ${sql}`);
    return { path, columns, rowCount: Number(rows[0]?.[0]) };
  }

  async function use(entry: Entry): Promise<Kept> {
    shelf.delete(entry);
    shelf.add(entry);
    entry.users++;
    used.push(entry);
    const kept = await entry.made.catch((error) => {
      shelf.delete(entry);
      throw error;
    });
    entry.bytes = COLUMN_BYTES + kept.columns.length * (COLUMN_BYTES + kept.rowCount * CELL_BYTES);
    return kept;
  }

  const smallest = (rows: string, fits: (columns: string[]) => boolean): Entry | undefined =>
    best(
      [...shelf].filter((one) => one.rows === rows && fits(one.columns)),
      ({ bytes }) => -bytes,
    );
  // Whoever began a table may have been stopped, which is no reason for us to fail.
  const find: Shelf["find"] = async (rows, fits) => {
    const found = smallest(rows, fits);
    return found && use(found).catch(() => find(rows, fits));
  };
  const keep: Shelf["keep"] = (rows, fits, table) => {
    const found = smallest(rows, fits);
    if (found) return use(found).catch(() => keep(rows, fits, table));
    return use({ rows, columns: table.columns, made: make(table.sql, table.columns), bytes: 0, users: 0 });
  };

  try {
    return await work({ find, keep });
  } finally {
    for (const entry of used) entry.users--;
    await dropSurplus(instance);
  }
}
