import { badInput } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { msg } from "@/lib/present/messages";
import { type Built, buildTable, withRows } from "./build-table";
import { corrected, planOf } from "./file-options";
import { publishVersion } from "./publish";
import type { Site } from "./read-part";
import type { ReadOptions, TablePlan } from "./recipe";
import { recipeOf, requireTable, tableAsRead } from "./stored-tables";

async function buildAll(site: Site, plans: TablePlan[]): Promise<Built[]> {
  const built: Built[] = [];
  for (const plan of plans) built.push(withRows(await buildTable(site, plan)));
  return built;
}

/** Reads a table's originals again, with these corrections in place of the earlier ones: those of one `file`, counted from 0, or of all. */
export function reread(
  dataset: StoredDataset,
  table: string,
  options: ReadOptions,
  { file, signal }: { file?: number; signal?: AbortSignal } = {},
): Promise<StoredDataset> {
  const recipe = recipeOf(dataset, table);
  if (file !== undefined && !recipe.parts[file]) throw badInput(msg("import-file-unknown"));
  const known = [
    ...tableAsRead(dataset, table).columns.map(({ name }) => name),
    ...(recipe.options.types ?? []).map(({ column }) => column),
  ];
  const unknown = options.types?.find(
    ({ column }) => !known.includes(column) || recipe.found.derived?.includes(column),
  );
  if (unknown) throw badInput(msg("import-column-unknown", { column: unknown.column }));
  return publishVersion(dataset, {
    signal,
    replaced: [table],
    undoable: "correction",
    build: (site) => buildAll(site, [corrected(planOf(recipe), options, file)]),
  });
}

/** Puts the tables of these plans in the place of one. */
export function restore(
  dataset: StoredDataset,
  table: string,
  plans: TablePlan[],
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const taken = [...dataset.tables, ...dataset.meanings.tables]
    .map(({ name }) => name)
    .filter((name) => name !== table);
  const named = plans.map((plan) => ({ ...plan, name: freeName(plan.name, taken) }));
  return publishVersion(dataset, { signal, replaced: [table], build: (site) => buildAll(site, named) });
}

/** Builds the table from the recipe that it had before its last change. */
export function undoChange(dataset: StoredDataset, table: string, signal?: AbortSignal): Promise<StoredDataset> {
  const { undo } = recipeOf(dataset, table);
  if (!undo) throw badInput(msg("nothing-to-undo"));
  return restore(dataset, table, undo.plans, signal);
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
    columns: rest(meanings.columns),
    sideBySide: meanings.sideBySide.filter(({ left, right }) => left !== table && right !== table),
    relations: meanings.relations.filter(({ from, to }) => rest([from, to]).length === 2),
  }));
}
