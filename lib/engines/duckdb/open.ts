import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { newId } from "@/lib/base/ids";
import { scratchFolder } from "@/lib/base/paths";
import { KEPT_DATABASE } from "./kept";
import { queryMegabytes } from "./memory";

const USUAL_ARRAY_POWER = 12;
const MOST_ARRAY_POWER = 22;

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
  // Whole numbers within a range of 2 to this power are grouped in an array, which pays where rows outnumber its slots.
  const sizes = await connection.runAndReadAll("select log2(greatest(1, max(estimated_size))) from duckdb_tables()");
  const power = Math.min(MOST_ARRAY_POWER, Math.max(USUAL_ARRAY_POWER, Math.floor(Number(sizes.value(0, 0)))));
  await connection.run(`set global perfect_ht_threshold = ${power}`);
  // A sorted page fetches its other columns only for the rows that made it; by default that stops at 50 rows.
  await connection.run(`set global TimeZone = 'UTC'; set global late_materialization_max_rows = 1100;
    set enable_external_access = false; set lock_configuration = true`);
  connection.closeSync();
  return instance;
}
