import { createHash } from "node:crypto";
import type { User } from "@/lib/accounts/access";
import { explain, isAppError, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { getDataset, requireDataset } from "@/lib/datasets/repository";
import type { Locale } from "@/lib/present/locale";
import { msg, toNote } from "@/lib/present/messages";
import { fold } from "@/lib/query/scope/text-match";
import { resultsById, saveResult } from "@/lib/results/repository";
import type { Computed, StoredResult } from "@/lib/results/result";
import { toResult } from "@/lib/results/view";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { findTool } from "@/lib/tools/registry";
import { isVolatile } from "@/lib/tools/run-tool";
import type { RunContext, ToolCall } from "@/lib/tools/tool";
import type { BoardFilter, TileOutcome, TileRecipe } from "./board";
import { filterCall } from "./filter-call";
import { updateTile } from "./repository";

type Placed = { board: StoredBoard; tile: StoredTile };
type Asking = Pick<RunContext, "askerId" | "signal">;

/** A digest of all that a tile's figures depend on. Any change to a dataset, its meanings too, moves `updatedAt`. */
export function revisionOf({ board, tile }: Placed, { version, updatedAt }: StoredDataset): string {
  const inputs = JSON.stringify([tile.recipe, board.filter, version, updatedAt]);
  return createHash("sha256").update(inputs).digest("hex").slice(0, 20);
}

/** Computes a call afresh, and with it the earlier results that it refers to. */
async function computeTile(
  { recipe }: StoredTile,
  call: ToolCall,
  dataset: StoredDataset,
  asking: Asking,
): Promise<Computed> {
  async function compute({ tool, args }: ToolCall): Promise<Computed> {
    const run = await findTool(tool).prepare(args, schemaOf(dataset));
    return run({ dataset, engine: engineFor(dataset), ...asking, earlierResult });
  }
  async function earlierResult(id: string): Promise<StoredResult> {
    const source = Object.hasOwn(recipe.sources, id) && recipe.sources[id];
    if (!source) throw notFound("result");
    const { ownerId, version } = dataset;
    return { ...(await compute(source)), id, ownerId, datasetId: dataset.id, dataVersion: version, call: source };
  }
  return compute(call);
}

/** The tile's recipe with another call, which must run before it is kept. */
export async function editedRecipe(
  user: User,
  tile: StoredTile,
  call: ToolCall,
  signal: AbortSignal,
): Promise<TileRecipe> {
  const dataset = await requireDataset(user, tile.datasetId);
  const { plan } = await computeTile(tile, call, dataset, { askerId: user.id, signal });
  return { ...tile.recipe, call, plan };
}

function ownerOf({ ownerId }: StoredBoard): User {
  return { id: ownerId, name: "", admin: false };
}

/** A board shares its owner's own data. Data that was only lent to the owner needs the reader's own right to it. */
async function datasetFor(viewer: User, { board, tile }: Placed): Promise<StoredDataset> {
  const dataset = await getDataset(tile.datasetId);
  if (dataset.ownerId === board.ownerId) return dataset;
  await requireDataset(ownerOf(board), dataset.id);
  return requireDataset(viewer, dataset.id);
}

async function latestResult(
  placed: Placed,
  call: ToolCall,
  dataset: StoredDataset,
  asking: Asking,
): Promise<StoredResult> {
  const { board, tile } = placed;
  const resultKey = revisionOf(placed, dataset);
  // A warehouse changes without telling us.
  if (tile.resultId && tile.resultKey === resultKey && dataset.source.kind === "duckdb") {
    // Another request may have replaced it since the tile was read.
    const [kept] = await resultsById([tile.resultId]);
    if (kept && !isVolatile(call, kept)) return kept;
  }
  const origin = { id: newId(), ownerId: board.ownerId, datasetId: dataset.id, dataVersion: dataset.version, call };
  const result = await saveResult({ ...origin, chatId: null }, await computeTile(tile, call, dataset, asking));
  await updateTile(tile, { resultId: result.id, resultKey });
  return result;
}

/** Later pages are read through the dataset, which a reader of the board may not have. */
function firstPageOnly(result: StoredResult): StoredResult {
  const shown = result.rows.length;
  if (result.rowCount <= shown) return result;
  const note = msg("tile-first-rows", { shown, total: result.rowCount });
  return { ...result, rowCount: shown, notes: [...result.notes, note] };
}

/** The filter without the value that a tile's data turned out to lack, if that is what `error` says. */
function withoutLacking(filter: BoardFilter, error: unknown): BoardFilter | undefined {
  if (!isAppError(error) || error.detail.code !== "value-not-found") return undefined;
  const { typed, column } = error.detail.params as { typed: string; column: string };
  const at = filter.categories.findIndex((one) => fold(one.column) === fold(column) && one.values.includes(typed));
  const category = filter.categories[at];
  if (!category) return undefined;
  const values = category.values.filter((value) => value !== typed);
  return { ...filter, categories: filter.categories.with(at, { ...category, values }) };
}

export async function runTile(viewer: User, placed: Placed, locale: Locale, signal: AbortSignal): Promise<TileOutcome> {
  const owned = placed.board.ownerId === viewer.id;
  async function under(filter: BoardFilter, dataset: StoredDataset): Promise<TileOutcome> {
    const { call, notes } = await filterCall(placed.tile.recipe, filter, schemaOf(dataset));
    try {
      const result = await latestResult(placed, call, dataset, { askerId: viewer.id, signal });
      return {
        result: toResult(owned ? result : firstPageOnly(result), dataset.version, locale),
        notes: notes.map((note) => toNote(note, locale)),
      };
    } catch (error) {
      // The board offers the values of all its tiles, so one that this tile lacks is no slip of the finger.
      const narrower = withoutLacking(filter, error);
      if (!narrower) throw error;
      const emptied = narrower.categories.find(({ values }) => values.length === 0);
      if (!emptied) return under(narrower, dataset);
      return { empty: toNote(msg("tile-has-no-rows", { column: emptied.column }), locale), notes: [] };
    }
  }
  try {
    return await under(placed.board.filter, await datasetFor(viewer, placed));
  } catch (error) {
    const { detail } = explain(error);
    // The reason may quote cells or columns that the board doesn't show.
    return { failure: toNote(owned ? detail : msg("tile-unavailable"), locale), notes: [] };
  }
}
