import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, parse } from "node:path";
import { pipeline } from "node:stream/promises";
import { DuckDBInstance } from "@duckdb/node-api";
import { newId } from "@/lib/base/ids";
import { dataFolder, scratchFolder } from "@/lib/base/paths";
import type { ColumnSchema, StoredDataset } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { meaningsSchema } from "@/lib/datasets/meanings";
import { profileColumns } from "@/lib/datasets/profile";
import { insertDataset } from "@/lib/datasets/repository";
import { readRows } from "@/lib/engines/duckdb/cells";
import { instanceOptions } from "@/lib/engines/duckdb/open";
import type { Rows } from "@/lib/engines/engine";
import { quoteName, quoteText } from "@/lib/engines/sql-text";

export type Upload = { name: string; body: AsyncIterable<Uint8Array>; signal?: AbortSignal };

export async function importFile(upload: Upload & { ownerId: string; id?: string }): Promise<StoredDataset> {
  const { ownerId, id = newId(), signal } = upload;
  const folder = join(scratchFolder(), newId());
  await mkdir(folder);
  try {
    await pipeline(upload.body, createWriteStream(join(folder, "original")), { signal });
    const name = parse(upload.name).name;
    const instance = await DuckDBInstance.create(join(folder, "1.duckdb"), instanceOptions());
    const connection = await instance.connect();
    const run = async (sql: string): Promise<Rows> => readRows(await connection.run(sql));
    const table = quoteName(name);
    await run(`create table ${table} as from read_csv(${quoteText(join(folder, "original"))}, header = true, sample_size = -1,
      auto_type_candidates = ['BIGINT', 'DOUBLE', 'DATE', 'TIMESTAMP', 'VARCHAR'])`);
    const schema: ColumnSchema[] = [];
    for (const column of (await run(`from ${table} limit 0`)).columns) {
      const cell = quoteName(column.name);
      if (column.type === "text") {
        const { rows } = await run(`select bool_and(lower(${cell}) in ('true', 'false')) from ${table}`);
        if (rows[0]?.[0]) await run(`alter table ${table} alter ${cell} type boolean`);
        schema.push({ ...column, type: rows[0]?.[0] ? "boolean" : "text" });
      } else if (column.type === "number") {
        const { rows } = await run(`select bool_and(round(${cell}, 2) = ${cell}) from ${table}`);
        schema.push(rows[0]?.[0] ? { ...column, scale: 2 } : column);
      } else schema.push(column);
    }
    const rowCount = Number((await run(`select count(*) from ${table}`)).rows[0]?.[0]);
    const columns = await profileColumns(run, name, schema);
    connection.closeSync();
    instance.closeSync();
    dataFolder("datasets");
    await rename(folder, datasetPath(id));
    const dataset: StoredDataset = {
      id,
      ownerId,
      name,
      version: 1,
      source: { kind: "duckdb", file: "1.duckdb", recipe: null },
      tables: [{ name, rowCount, columns }],
      notes: [],
      meanings: meaningsSchema.parse({}),
      updatedAt: Date.now(),
    };
    await insertDataset(dataset);
    return dataset;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
