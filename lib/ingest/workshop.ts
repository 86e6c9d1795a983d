import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import PQueue from "p-queue";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { processState } from "@/lib/base/process-state";
import { readRows } from "@/lib/engines/duckdb/cells";
import { interruptible } from "@/lib/engines/duckdb/interrupt";
import { instanceOptions } from "@/lib/engines/duckdb/open";
import type { Cell, RunSql } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";

const IMPORTS_AT_ONCE = 3;

/** Each table takes a block at least, and the usual one has 256 KB. */
const SMALL_BLOCKS = { default_block_size: "16384" };

const SETTINGS = [
  "TimeZone = 'UTC'",
  // The file is synced once, when it is published.
  "fsync_mode = 'NONE'",
  // Rows go to disk a group at a time, which bounds memory, and are not packed again at the end.
  "write_buffer_row_group_count = 1",
  "max_vacuum_tasks = 0",
  // Looking for repeated expressions takes time in the square of the columns, so readings name their own.
  "disabled_optimizers = 'common_subexpressions'",
  // Each method is tried on each column, and these seldom win.
  "disabled_compression_methods = 'zstd,alprd,rle,roaring'",
]
  .map((setting) => `set ${setting}`)
  .join(";");

/** A DuckDB file that is being written, with room for scratch files beside it. */
export type Workshop = {
  run: RunSql;
  /** The first row of a query. */
  row(sql: string): Promise<Cell[]>;
  scratchFile(): string;
  signal: AbortSignal;
};

/** Lets `work` write the database `file` in `folder`. When it returns, the file is complete, but not yet synced. */
export function inWorkshop<T>(
  { folder, file, small, signal }: { folder: string; file: string; small?: boolean; signal?: AbortSignal },
  work: (shop: Workshop) => Promise<T>,
): Promise<T> {
  const stop = signal ?? new AbortController().signal;
  return processState("imports", () => new PQueue({ concurrency: IMPORTS_AT_ONCE })).add(async () => {
    stop.throwIfAborted();
    const instance = await DuckDBInstance.create(join(folder, file), {
      ...instanceOptions(),
      ...(small && SMALL_BLOCKS),
    });
    const connection = await instance.connect();
    const run: RunSql = (sql) => interruptible(connection, stop, async () => readRows(await connection.run(sql)));
    try {
      await run(SETTINGS);
      const row = async (sql: string): Promise<Cell[]> => (await run(sql)).rows[0] ?? [];
      const made = await work({ run, row, scratchFile: () => join(folder, newId()), signal: stop });
      await run("checkpoint");
      return made;
    } catch (cause) {
      throw /^Out of Memory/.test((cause as Error).message) ? appError(413, msg("import-memory"), { cause }) : cause;
    } finally {
      connection.closeSync();
      instance.closeSync();
    }
  });
}

/** A name for a table that lasts only as long as the workshop. */
export function tempTable(): string {
  return `temp.t${newId()}`;
}
