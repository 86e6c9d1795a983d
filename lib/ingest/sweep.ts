import { readdir, rm } from "node:fs/promises";
import { dataFolder } from "@/lib/base/paths";
import { datasetPath } from "@/lib/datasets/files";
import { datasets } from "@/lib/store/datasets";
import { db } from "@/lib/store/db";

/** Clears what a crash left between writing a dataset's files and listing them. Call it before serving. */
export async function sweepDatasetFolders(): Promise<void> {
  const listed = new Set((await db().select({ id: datasets.id }).from(datasets)).map(({ id }) => id));
  for (const id of await readdir(dataFolder("datasets"))) {
    if (!listed.has(id)) await rm(datasetPath(id), { recursive: true, force: true });
  }
}
