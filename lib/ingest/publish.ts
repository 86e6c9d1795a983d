import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { appError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { unique } from "@/lib/base/lists";
import { dataFolder } from "@/lib/base/paths";
import { skippedNotes } from "@/lib/cleaning/replay";
import { type StoredDataset, storedOf } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { findDataset, updateDataset } from "@/lib/datasets/repository";
import { warmLargeTables } from "@/lib/datasets/warm-up";
import { msg } from "@/lib/present/messages";
import type { Built } from "./build-table";
import { copyTable, withCleaning } from "./cleaning/in-file";
import { planOf } from "./file-options";
import { merged, placed } from "./notes";
import type { Site } from "./read-part";
import { type ChangeKind, hiddenSheetsOf, type Original, originalsOf, recipesOf } from "./recipe";
import { discard, originalBytes, staged, syncToDisk } from "./staging";
import { fileOf, recipeOf } from "./stored-tables";
import { inWorkshop } from "./workshop";

/** A received file that no dataset holds yet. */
export type Incoming = { original: Original; folder: string };
type Contents = Pick<StoredDataset, "source" | "tables" | "notes">;
type Job = { id: string; incoming?: Incoming; signal?: AbortSignal };

const SMALL_BYTES = 4 * 2 ** 20;

/** Runs `work` in a scratch database, which lies at `path` until `then` is done with it. */
export function onSite<T, R>(
  { id, incoming, signal }: Job,
  work: (site: Site) => Promise<T>,
  then: (made: T, path: string) => R | Promise<R>,
): Promise<R> {
  const pathOf = ({ file }: Original): string =>
    file === incoming?.original.file ? join(incoming.folder, file) : datasetPath(id, file);
  return staged(async (folder) => {
    const small = (await originalBytes([datasetPath(id), ...(incoming ? [incoming.folder] : [])])) < SMALL_BYTES;
    const made = await inWorkshop({ folder, file: "data.duckdb", small, signal }, (shop) => work({ ...shop, pathOf }));
    return then(made, join(folder, "data.duckdb"));
  });
}

async function isListed(id: string, file: string): Promise<boolean> {
  const source = (await findDataset(id))?.source;
  return source?.kind === "duckdb" && source.file === file;
}

/**
 * Builds a version of a dataset, syncs its files into the dataset's folder, and only then lets `list` refer to them.
 * After a crash in between, nothing refers to them, and the sweep at start-up clears them.
 */
export async function publish(
  job: Job,
  build: (site: Site) => Promise<Built[]>,
  list: (contents: Contents) => Promise<StoredDataset>,
): Promise<StoredDataset> {
  const { id, incoming, signal } = job;
  const upload = incoming && {
    from: join(incoming.folder, incoming.original.file),
    to: datasetPath(id, incoming.original.file),
  };
  // The disk takes the original while DuckDB reads it.
  const synced = upload && syncToDisk(upload.from, "file");
  synced?.catch(() => undefined);
  const dataset = await onSite(job, build, async (built, path) => {
    await Promise.all([synced, syncToDisk(path, "file")]);
    signal?.throwIfAborted();
    const file = `${newId()}.duckdb`;
    const recipes = built.map(({ recipe }) => recipe);
    const notes = recipes.flatMap(({ name, notes: own }) =>
      own.map((note) => (built.length > 1 ? placed(note, name) : note)),
    );
    notes.push(...built.flatMap(({ table }) => skippedNotes(table)));
    const hidden = unique(recipes.flatMap((recipe) => hiddenSheetsOf(recipe, recipes)));
    if (hidden.length > 0) notes.push(msg("sheets-hidden", { sheets: hidden }));
    const moves = [{ from: path, to: datasetPath(id, file) }, ...(upload ? [upload] : [])];
    const made = await mkdir(join(dataFolder("datasets"), id), { recursive: true, mode: 0o700 });
    const added: string[] = made ? [made] : [];
    try {
      for (const { from, to } of moves) await rename(from, to).then(() => added.push(to));
      await Promise.all([syncToDisk(datasetPath(id), "folder"), syncToDisk(dirname(datasetPath(id)), "folder")]);
      return await list({
        source: { kind: "duckdb", file, recipe: { tables: recipes } },
        tables: built.map(({ table }) => table),
        notes: merged(notes),
      });
    } catch (error) {
      // `list` may have failed after its write, and then the files are in use.
      if (!(await isListed(id, file))) await Promise.all(added.map(discard));
      throw error;
    }
  });
  await warmLargeTables(dataset);
  return dataset;
}

/** The dataset's tables, with `built` in the place of those named in `replaced`, or else at the end. */
async function withOthers(site: Site, dataset: StoredDataset, replaced: string[], built: Built[]): Promise<Built[]> {
  const others: Built[] = [];
  for (const table of storedOf(dataset).tables.filter(({ name }) => !replaced.includes(name))) {
    others.push({ table: await copyTable(site, dataset, table), recipe: recipeOf(dataset, table.name) });
  }
  const place = dataset.tables.findIndex(({ name }) => replaced.includes(name));
  return others.toSpliced(place < 0 ? others.length : place, 0, ...built);
}

/** `build` gives the tables that take the place of those named in `replaced`, and keep them if it is `undoable`. */
type Change = Omit<Job, "id"> & { replaced: string[]; undoable?: ChangeKind; build(site: Site): Promise<Built[]> };

/** Publishes a dataset's next version. Until that has succeeded, the old one is untouched. */
export async function publishVersion(
  dataset: StoredDataset,
  { replaced, undoable, build, ...job }: Change,
): Promise<StoredDataset> {
  fileOf(dataset);
  async function buildAll(site: Site): Promise<Built[]> {
    const built = await build(site);
    const plans = recipesOf(dataset)
      .filter(({ name }) => replaced.includes(name))
      .map(planOf);
    const undo = undoable && { change: undoable, plans };
    const kept = built.map(({ table, recipe }) => ({ table, recipe: { ...recipe, undo } }));
    return withCleaning(site, storedOf(dataset), await withOthers(site, dataset, replaced, kept));
  }
  const next = await publish({ ...job, id: dataset.id }, buildAll, (contents) =>
    updateDataset(dataset.id, ({ version }) => {
      if (version !== dataset.version) throw appError(409, msg("dataset-changed"));
      return { ...contents, version: version + 1 };
    }),
  );
  const needed = originalsOf(recipesOf(next));
  const spare = originalsOf(recipesOf(dataset)).filter((file) => !needed.includes(file));
  await Promise.all(spare.map((file) => discard(datasetPath(dataset.id, file))));
  return next;
}
