import { existsSync } from "node:fs";
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import { appError } from "@/lib/base/errors";
import { instanceOptions, openReadOnly } from "@/lib/engines/duckdb/open";
import { msg } from "@/lib/present/messages";

// The child keeps its last dataset and its last empty tables open, since the next call is likely to want them.
let dataset: { file: string; instance: DuckDBInstance; connection: DuckDBConnection } | undefined;
let rehearsal: { ddl: string; connection: DuckDBConnection } | undefined;
let empty: DuckDBInstance | undefined;

function closeDataset(): void {
  if (!dataset) return;
  dataset.connection.closeSync();
  dataset.instance.closeSync();
  dataset = undefined;
}

/** A deleted file's bytes stay on the disk for as long as a process holds it. */
export function closeIfDeleted(): void {
  if (dataset && !existsSync(dataset.file)) closeDataset();
}

export async function datasetConnection(file: string): Promise<DuckDBConnection> {
  if (dataset?.file === file) return dataset.connection;
  closeDataset();
  const instance = await openReadOnly(file).catch((cause) => {
    throw appError(500, msg("dataset-damaged"), { cause });
  });
  dataset = { file, instance, connection: await instance.connect() };
  return dataset.connection;
}

export async function rehearsalConnection(ddl: string): Promise<DuckDBConnection> {
  if (rehearsal?.ddl === ddl) return rehearsal.connection;
  rehearsal?.connection.closeSync();
  rehearsal = undefined;
  empty ??= await DuckDBInstance.create(":memory:", {
    ...instanceOptions(),
    threads: "1",
    enable_external_access: "false",
    lock_configuration: "true",
  });
  const connection = await empty.connect();
  await connection.run(ddl);
  rehearsal = { ddl, connection };
  return connection;
}
