import type { User } from "@/lib/accounts/access";
import { appError, badInput } from "@/lib/base/errors";
import { fold } from "@/lib/base/text-match";
import { tilesOn } from "@/lib/boards/broken-tiles";
import { callOf, fits } from "@/lib/boards/following";
import { recipeOf } from "@/lib/boards/recipe";
import { updateTile } from "@/lib/boards/repository";
import { type DatasetSchema, type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { keyColumns, type Meanings, MOST_SAVED_TABLES, type SavedTable } from "@/lib/datasets/meanings";
import { updateDataset } from "@/lib/datasets/repository";
import { type Breakage, breakage } from "@/lib/ingest/refresh/breakage";
import { msg } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import { supposeSaved } from "@/lib/tools/saved/bind";
import { withSaved } from "@/lib/tools/saved/open";
import type { ToolCall } from "@/lib/tools/tool";
import { renamedCall, renamedMeanings, type Saved } from "./rename";

// Every function here takes the dataset as it is stored.

/** Stores meanings that were worked out from `dataset`, unless another change came first. */
async function store(dataset: StoredDataset, meanings: Meanings): Promise<StoredDataset> {
  const changed = await updateDataset(dataset.id, (now) => {
    if (now.updatedAt !== dataset.updatedAt) throw appError(409, msg("dataset-changed"));
    return { meanings };
  });
  return withSaved(changed);
}

export async function saveTable(
  user: User,
  dataset: StoredDataset,
  result: StoredResult,
  name: string,
): Promise<StoredDataset> {
  const { tables } = dataset.meanings;
  if (tables.length >= MOST_SAVED_TABLES) throw badInput(msg("saved-too-many", { most: MOST_SAVED_TABLES }));
  if (tables.some((other) => fold(other.name) === fold(name))) throw badInput(msg("saved-name-taken", { name }));
  const recipe = await recipeOf(user, result);
  const call = callOf(recipe, schemaOf(await withSaved(dataset)));
  const saved: SavedTable = { name, call, ...(Object.keys(recipe.sources).length > 0 && { sources: recipe.sources }) };
  const meanings = { ...dataset.meanings, tables: [...tables, saved] };
  const { unusable } = await withSaved({ ...dataset, meanings });
  const failure = unusable?.find(({ table, column }) => table === name && column === undefined);
  if (failure) throw badInput(failure.problem);
  return store(dataset, meanings);
}

function requireSaved({ meanings }: StoredDataset, { table, column }: Saved): void {
  const found =
    column === undefined
      ? meanings.tables.some(({ name }) => name === table)
      : meanings.columns.some((one) => one.table === table && one.name === column);
  if (!found) throw appError(404, msg("saved-unknown", { name: column ?? table }));
}

/** The meanings without a saved table or column, and without what only describes it. */
function without(meanings: Meanings, { table, column }: Saved): Meanings {
  const isOther = (ref: Saved): boolean => ref.table !== table || (column !== undefined && ref.column !== column);
  return {
    ...meanings,
    tables: meanings.tables.filter(({ name }) => isOther({ table: name })),
    columns: meanings.columns.filter((one) => isOther({ table: one.table, column: one.name })),
    descriptions: meanings.descriptions.filter(isOther),
    synonyms: meanings.synonyms.filter(isOther),
    sharedLabels: meanings.sharedLabels.filter(isOther),
    roles: meanings.roles.filter(isOther),
    rows: meanings.rows.filter(isOther),
    metrics: meanings.metrics.filter(isOther),
    defaultFilters: meanings.defaultFilters.filter(isOther),
    relations: meanings.relations.filter((relation) => keyColumns(relation).flat().every(isOther)),
    sideBySide: meanings.sideBySide.filter((link) =>
      link.on.every(
        ({ left, right }) =>
          isOther({ table: link.left, column: left }) && isOther({ table: link.right, column: right }),
      ),
    ),
  };
}

/** What works now, and would not under these meanings. */
export function brokenBy(user: User, dataset: StoredDataset, meanings: Meanings): Promise<Breakage> {
  return breakage(user, dataset, { ...schemaOf(dataset), meanings }, { onlyNew: true });
}

export async function dependentsOf(user: User, dataset: StoredDataset, saved: Saved): Promise<Breakage> {
  requireSaved(dataset, saved);
  return brokenBy(user, dataset, without(dataset.meanings, saved));
}

export function requireUnbroken({ broken, brokenTiles }: Breakage): void {
  const names = [...broken.map(({ name }) => name), ...brokenTiles.map(({ board, tile }) => `${board} · ${tile}`)];
  if (names.length > 0) throw appError(409, msg("saved-in-use", { names: names.slice(0, 10) }));
}

export async function deleteSaved(
  user: User,
  dataset: StoredDataset,
  saved: Saved,
  force: boolean,
): Promise<StoredDataset> {
  const dependents = await dependentsOf(user, dataset, saved);
  if (!force) requireUnbroken(dependents);
  return store(dataset, without(dataset.meanings, saved));
}

/** What uses the old name is given the new one. If anything could not follow, nothing changes. */
export async function renameSaved(
  user: User,
  dataset: StoredDataset,
  saved: Saved,
  name: string,
): Promise<StoredDataset> {
  requireSaved(dataset, saved);
  const opened = await withSaved(dataset);
  const now = schemaOf(opened);
  const { columns, tables } = dataset.meanings;
  const neighbours =
    saved.column === undefined
      ? [...dataset.tables, ...tables]
      : [
          ...(now.tables.find((one) => one.name === saved.table)?.columns ?? []),
          ...columns.filter((one) => one.table === saved.table),
        ];
  if (neighbours.some((one) => one.name !== (saved.column ?? saved.table) && fold(one.name) === fold(name)))
    throw badInput(msg("saved-name-taken", { name }));

  const supposed = async (meanings: Meanings): Promise<DatasetSchema> =>
    (await supposeSaved({ ...schemaOf(dataset), meanings }, now)).schema;
  const lacking = await supposed(without(dataset.meanings, saved));
  // Another table may have a column of the same name, so only what needs this one is rewritten.
  const follow = async (call: ToolCall): Promise<ToolCall> =>
    (await fits(call, lacking)) ? call : renamedCall(call, saved, name, now);
  const meanings = await renamedMeanings(dataset.meanings, saved, name, follow);
  const next = schemaOf(await withSaved({ ...dataset, meanings }));

  const stuck: string[] = [];
  const check = async (title: string, before: ToolCall, after: ToolCall | undefined): Promise<void> => {
    if (after && !(await fits(after, next)) && (await fits(before, now))) stuck.push(title);
  };
  for (const [at, old] of tables.entries()) await check(old.name, old.call, meanings.tables[at]?.call);
  for (const [at, old] of dataset.meanings.verified.entries())
    for (const [place, call] of old.calls.entries())
      await check(old.question, call, meanings.verified[at]?.calls[place]);
  const tiles = [];
  for (const { id, board, tile, recipe, filter } of await tilesOn(user, dataset.id)) {
    const call = await follow(recipe.call);
    await check(`${board} · ${tile}`, recipe.call, call);
    if (
      recipe.follows?.columns.includes(saved.column ?? "") &&
      filter.categories.some(({ column }) => column === saved.column)
    )
      stuck.push(board);
    const sources = { ...recipe.sources };
    for (const [key, source] of Object.entries(sources)) sources[key] = await follow(source);
    const plan = recipe.plan && ((await follow({ tool: "query", args: recipe.plan })).args as typeof recipe.plan);
    const followed = { ...recipe, call, sources, plan };
    if (JSON.stringify(followed) !== JSON.stringify(recipe)) tiles.push({ id, recipe: followed });
  }
  const usable = ({ tables: all }: DatasetSchema): number => all.flatMap((table) => table.columns).length;
  if (stuck.length === 0 && usable(next) < usable(now)) stuck.push(saved.table);
  if (stuck.length > 0) throw appError(409, msg("saved-in-use", { names: [...new Set(stuck)].slice(0, 10) }));
  const renamed = await store(dataset, meanings);
  for (const { id, recipe } of tiles) await updateTile({ id }, { recipe });
  return renamed;
}
