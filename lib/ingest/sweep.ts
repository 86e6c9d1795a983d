import { readdir } from "node:fs/promises";
import { dataFolder } from "@/lib/base/paths";
import { datasetPath } from "@/lib/datasets/files";
import { datasets } from "@/lib/store/datasets";
import { db } from "@/lib/store/db";
import { originalsOf, recipesOf } from "./recipe";
import { discard } from "./staging";

/** Clears the folders and files that a crash left with no dataset to refer to them. Call it before serving. */
export async function sweepDatasetFolders(): Promise<void> {
  const listed = await db().select({ id: datasets.id, source: datasets.source }).from(datasets);
  const sources = new Map(listed.map(({ id, source }) => [id, source]));
  async function sweep(id: string): Promise<unknown> {
    const source = sources.get(id);
    if (source?.kind !== "duckdb") return discard(datasetPath(id));
    const used = [source.file, ...originalsOf(recipesOf({ source }))];
    const ours = (await readdir(datasetPath(id))).filter((file) => /^(original|draft)-|\.duckdb$/.test(file));
    return Promise.all(ours.filter((file) => !used.includes(file)).map((file) => discard(datasetPath(id, file))));
  }
  await Promise.all((await readdir(dataFolder("datasets"))).map(sweep));
}
