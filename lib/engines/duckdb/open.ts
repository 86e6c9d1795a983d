import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { newId } from "@/lib/base/ids";
import { scratchFolder } from "@/lib/base/paths";
import { queryMegabytes } from "./memory";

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

/** Opens a published dataset file so that a query can neither write nor reach another file. */
export async function openReadOnly(path: string): Promise<DuckDBInstance> {
  const instance = await DuckDBInstance.create(path, {
    ...instanceOptions(),
    access_mode: "READ_ONLY",
    max_temp_directory_size: `${8 * queryMegabytes()}MiB`,
  });
  const connection = await instance.connect();
  // A sorted page fetches its other columns only for the rows that made it; by default that stops at 50 rows.
  await connection.run(`set global TimeZone = 'UTC'; set global late_materialization_max_rows = 1100;
    set enable_external_access = false; set lock_configuration = true`);
  connection.closeSync();
  return instance;
}
