import { badInput } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { msg } from "@/lib/present/messages";
import { type Built, buildTable, type Site, withRows } from "./build-table";
import { publishVersion } from "./publish";
import type { ReadOptions, TablePlan, TableRecipe } from "./recipe";
import { fileOf, recipeOf, requireTable } from "./stored-tables";

export function requireRecipe(dataset: StoredDataset, table: string): TableRecipe {
  fileOf(dataset);
  const recipe = recipeOf(dataset, requireTable(dataset, table).name);
  if (!recipe) throw badInput(msg("original-missing"));
  return recipe;
}

export async function buildAll(site: Site, plans: TablePlan[]): Promise<Built[]> {
  const built: Built[] = [];
  for (const plan of plans) built.push(withRows(await buildTable(site, plan)));
  return built;
}

/** Reads a table's originals again, with these corrections in place of the earlier ones. */
export function reread(
  dataset: StoredDataset,
  table: string,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const recipe = requireRecipe(dataset, table);
  const known = [
    ...requireTable(dataset, table).columns.map(({ name }) => name),
    ...(recipe.options.types ?? []).map(({ column }) => column),
  ];
  const unknown = options.types?.find(
    ({ column }) => !known.includes(column) || recipe.found.derived?.includes(column),
  );
  if (unknown) throw badInput(msg("import-column-unknown", { column: unknown.column }));
  return publishVersion(dataset, {
    signal,
    replaced: [table],
    build: (site) => buildAll(site, [{ ...recipe, options }]),
  });
}

/** What users have said about the table goes with it. */
export async function removeTable(dataset: StoredDataset, table: string, signal?: AbortSignal): Promise<StoredDataset> {
  requireTable(dataset, table);
  if (dataset.tables.length === 1) throw badInput(msg("last-table"));
  await publishVersion(dataset, { signal, replaced: [table], build: async () => [] });
  const rest = <T extends { table: string }>(items: T[]): T[] => items.filter((item) => item.table !== table);
  return updateMeanings(dataset.id, (meanings) => ({
    descriptions: rest(meanings.descriptions),
    synonyms: rest(meanings.synonyms),
    roles: rest(meanings.roles),
    metrics: rest(meanings.metrics),
    defaultFilters: rest(meanings.defaultFilters),
    sharedLabels: rest(meanings.sharedLabels),
    rows: rest(meanings.rows),
    relations: meanings.relations.filter(({ from, to }) => rest([from, to]).length === 2),
  }));
}
