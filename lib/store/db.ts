import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client/sqlite3";
import type { LibSQLDatabase } from "drizzle-orm/libsql";
import { drizzle } from "drizzle-orm/libsql/sqlite3";
import { dataFolder } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import { migrate } from "./migrate";
import { drawingOnReserve } from "./reserve";

function connection(): ReturnType<typeof drizzle<Record<string, never>>> {
  return processState("store", () => {
    const url = pathToFileURL(`${dataFolder()}/askframe.db`).href;
    // One connection, so that its pragmas hold for every statement.
    const client = createClient({ url, concurrency: 1 });
    const [execute, batch] = [client.execute.bind(client), client.batch.bind(client)];
    return drizzle(Object.assign(client, { execute: drawingOnReserve(execute), batch: drawingOnReserve(batch) }));
  });
}

/** The SQLite store. Use `batch` for writes that belong together: a `transaction` would hold the only connection. */
export function db(): LibSQLDatabase {
  return connection();
}

export async function openStore(): Promise<void> {
  const client = connection().$client;
  await client.executeMultiple(
    "pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on; pragma secure_delete = on",
  );
  await migrate(client);
}

/** Syncs the log into the main file and empties it: what was written survives a power cut, and what was deleted is gone. */
export async function flushStore(): Promise<void> {
  await connection().$client.execute("pragma wal_checkpoint(truncate)");
}
