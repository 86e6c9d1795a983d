import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { LOCAL_USER } from "@/lib/accounts/access";
import { explain } from "@/lib/base/errors";
import { packagePath } from "@/lib/base/paths";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { meaningsSchema } from "@/lib/datasets/meanings";
import { findDataset, updateDataset } from "@/lib/datasets/repository";
import { SAMPLES } from "@/lib/datasets/samples";
import { addTables, importFile } from "@/lib/ingest/import-file";
import { readSetting, writeSetting } from "@/lib/store/settings";

async function importOnce(path: string, id: string): Promise<StoredDataset> {
  const stored = await findDataset(id);
  return stored ?? importFile({ id, name: basename(path), body: { path }, ownerId: LOCAL_USER.id });
}

/** A file named on the command line. Naming it again, unchanged, opens the same dataset with its chats. */
export async function loadFile(path: string): Promise<StoredDataset> {
  const { size, mtimeMs } = await stat(path);
  const id = createHash("sha256").update(`${path} ${size} ${mtimeMs}`).digest("hex").slice(0, 20);
  return importOnce(path, id).catch((error) => {
    throw new Error(`${basename(path)}: ${explain(error).message}`);
  });
}

/** Once for a data folder, so that a sample that the user has deleted stays deleted. */
export async function loadSamples(): Promise<void> {
  if (await readSetting("samples-loaded", z.boolean().default(false))) return;
  for (const [id, [first, ...others]] of Object.entries(SAMPLES).toReversed()) {
    let dataset = await importOnce(packagePath("data", `${first}.csv`), id);
    for (const name of others.slice(dataset.tables.length - 1).map((table) => `${table}.csv`))
      dataset = await addTables(dataset, { name, body: { path: packagePath("data", name) } });
    const meanings = JSON.parse(await readFile(packagePath("data", `${first}.meanings.json`), "utf8"));
    // Version 1 marks a sample that nobody has put their own rows into.
    await updateDataset(id, () => ({ name: id, version: 1, meanings: meaningsSchema.parse(meanings) }));
  }
  await writeSetting("samples-loaded", true);
}
