import { readdir, readFile } from "node:fs/promises";
import type { Client } from "@libsql/client";
import { packagePath } from "@/lib/base/paths";

/** Applies each file of `migrations/` once, in name order, each in a transaction. A released file is never edited. */
export async function migrate(client: Client): Promise<void> {
  await client.execute("create table if not exists migrations (name text primary key)");
  const applied = (await client.execute("select name from migrations")).rows.map((row) => String(row.name));
  const known = (await readdir(packagePath("lib/store/migrations"))).sort();
  if (applied.some((name) => !known.includes(name))) {
    throw new Error("This data folder was written by a newer version of Askframe. Upgrade Askframe to open it.");
  }
  for (const name of known.filter((file) => !applied.includes(file))) {
    const sql = await readFile(packagePath("lib/store/migrations", name), "utf8");
    await client.executeMultiple(`begin; ${sql}; insert into migrations values ('${name}'); commit`);
  }
}
