import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { newId } from "@/lib/base/ids";
import { scratchFolder } from "@/lib/base/paths";
import { KEPT_DATABASE } from "./kept";
import { queryMegabytes } from "./memory";

const ARRAY_POWERS = { usual: 12, most: 22 };

/** Has whole numbers of a narrow range grouped in an array, with no hashing. That pays where rows outnumber its slots. */
export function arrayGroupingSql(rows: number): string {
  const power = Math.min(ARRAY_POWERS.most, Math.max(ARRAY_POWERS.usual, Math.floor(Math.log2(rows))));
  return `set global perfect_ht_threshold = ${power}`;
}

/** What every instance needs: bounded memory, no extension from outside, and spills inside the data folder. */
export function instanceOptions(): Record<string, string> {
  return {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    memory_limit: `${queryMegabytes()}MiB`,
    temp_directory: join(scratchFolder(), `spill-${newId()}`),
  };
}

/** Opens a published dataset file so that a query can neither change it nor reach another. One that `keeps` has room for results. */
export async function openReadOnly(path: string, { keeps = false } = {}): Promise<DuckDBInstance> {
  const instance = await DuckDBInstance.create(path, {
    ...instanceOptions(),
    access_mode: "READ_ONLY",
    max_temp_directory_size: `${8 * queryMegabytes()}MiB`,
  });
  const connection = await instance.connect();
  if (keeps) await connection.run(`attach ':memory:' as "${KEPT_DATABASE}" (read_write)`);
  const sizes = await connection.runAndReadAll("select max(estimated_size) from duckdb_tables()");
  await connection.run(arrayGroupingSql(Number(sizes.value(0, 0))));
  // A sorted page fetches its other columns only for the rows that made it; by default that stops at 50 rows.
  await connection.run(`set global TimeZone = 'UTC'; set global late_materialization_max_rows = 1100;
    set enable_external_access = false; set lock_configuration = true`);
  connection.closeSync();
  return instance;
}
