import { badInput } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import { newId } from "@/lib/base/ids";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { meaningsSchema } from "@/lib/datasets/meanings";
import { insertDataset } from "@/lib/datasets/repository";
import { msg } from "@/lib/present/messages";
import { type Built, buildTable, withRows } from "./build-table";
import { openFile } from "./formats/open-file";
import { wholeSheetName } from "./formats/split-tables";
import { cleanName, stemOf } from "./layout/column-names";
import { publish, publishVersion } from "./publish";
import type { Site } from "./read-part";
import { hiddenSheetsOf, type Original, type ReadOptions, recipesOf } from "./recipe";
import { receive, staged, type Upload } from "./staging";
import { recipeOf } from "./stored-tables";

/** A table for each sheet that has data, or for a `hidden` one alone. A lone sheet with a stock name is named after the file. */
async function readTables(
  site: Site,
  original: Original,
  options: ReadOptions,
  taken: string[],
  hidden?: string,
): Promise<Built[]> {
  const all = await openFile(site, site.pathOf(original), options, undefined, hidden ? [hidden] : []);
  const sheets = all.filter(({ name }) => !hidden || wholeSheetName(name) === hidden);
  const built: Built[] = [];
  const skipped: string[] = [];
  for (const sheet of sheets) {
    const label = wholeSheetName(sheet.name);
    const stock =
      !hidden &&
      /^(sheet|tabelle|feuil|hoja|工作表) ?\d*$/i.test(label) &&
      sheets.every((other) => wholeSheetName(other.name) === label);
    const wanted = cleanName(sheet.caption ?? "") || (!stock && cleanName(label)) || stemOf(original.name);
    const name = freeName(wanted, [...taken, ...built.map(({ table }) => table.name)]);
    // The sheets of one file write their dates alike.
    const habits = built.at(-1)?.recipe.found.habits;
    const table = await buildTable(site, { name, options, habits, parts: [{ original, sheets: [sheet.name] }] }, [
      sheet,
    ]);
    if (table) built.push(table);
    else skipped.push(wanted);
  }
  const { notes } = withRows(built[0]).recipe;
  if (skipped.length > 0) notes.push(msg("sheets-without-rows", { sheets: skipped }));
  return built;
}

type Import = Upload & { options?: ReadOptions };

/** Makes a dataset of an uploaded file. When this returns, the dataset is on disk for good and can be queried. */
export function importFile(upload: Import & { ownerId: string; id?: string }): Promise<StoredDataset> {
  const { ownerId, id = newId(), options = {}, signal } = upload;
  return staged(async (folder) => {
    const original = await receive(upload, folder);
    return publish(
      { id, incoming: { original, folder }, signal },
      (site) => readTables(site, original, options, []),
      async (contents) => {
        const meanings = meaningsSchema.parse({});
        const dataset = {
          id,
          ownerId,
          name: stemOf(original.name),
          version: 1,
          ...contents,
          meanings,
          updatedAt: Date.now(),
        };
        await insertDataset(dataset);
        return dataset;
      },
    );
  });
}

export function addTables(dataset: StoredDataset, upload: Import): Promise<StoredDataset> {
  const { options = {}, signal } = upload;
  const taken = [...dataset.tables, ...dataset.meanings.tables].map(({ name }) => name);
  return staged(async (folder) => {
    const original = await receive(upload, folder);
    const build = (site: Site): Promise<Built[]> => readTables(site, original, options, taken);
    return publishVersion(dataset, { incoming: { original, folder }, signal, replaced: [], build });
  });
}

/** Makes a table of a sheet that was left out of this table's latest file for being hidden. */
export function addHiddenSheet(
  dataset: StoredDataset,
  table: string,
  sheet: string,
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const recipe = recipeOf(dataset, table);
  const original = recipe.parts.at(-1)?.original;
  if (!original || !hiddenSheetsOf(recipe, recipesOf(dataset)).includes(sheet))
    throw badInput(msg("sheet-unknown", { sheet }));
  const taken = [...dataset.tables, ...dataset.meanings.tables].map(({ name }) => name);
  return publishVersion(dataset, {
    signal,
    replaced: [],
    build: (site) => readTables(site, original, {}, taken, sheet),
  });
}
