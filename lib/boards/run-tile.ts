import { createHash } from "node:crypto";
import type { User } from "@/lib/accounts/access";
import { explain, isAppError } from "@/lib/base/errors";
import { fold } from "@/lib/base/text-match";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { requireDataset } from "@/lib/datasets/repository";
import type { Locale } from "@/lib/present/locale";
import { msg, toNote } from "@/lib/present/messages";
import { resultsById } from "@/lib/results/repository";
import type { StoredResult } from "@/lib/results/result";
import { toResult } from "@/lib/results/view";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { computeCall, isVolatile, runTool } from "@/lib/tools/run-tool";
import { getOpenDataset, openDataset } from "@/lib/tools/saved/open";
import type { ToolCall } from "@/lib/tools/tool";
import type { BoardFilter, TileOutcome, TileRecipe } from "./board";
import { callOf, followingOf, rememberFollowing, requireFollowing, withinOf } from "./following";
import { updateTile } from "./repository";

type Placed = { board: StoredBoard; tile: StoredTile };

/** A digest of all that a tile's figures depend on. Any change to a dataset, its meanings too, moves `updatedAt`. */
export function revisionOf({ board, tile }: Placed, { version, updatedAt }: StoredDataset): string {
  const inputs = JSON.stringify([{ ...tile.recipe, follows: undefined }, board.filter, version, updatedAt]);
  return createHash("sha256").update(inputs).digest("hex").slice(0, 20);
}

/** The tile's recipe with another call, which must run before it is kept. */
export async function editedRecipe(
  user: User,
  tile: StoredTile,
  call: ToolCall,
  signal: AbortSignal,
): Promise<TileRecipe> {
  const dataset = await openDataset(user, tile.datasetId);
  const { sources } = tile.recipe;
  const { plan } = await computeCall(dataset, call, { user, signal, tile: { ownerId: user.id, sources } });
  return { call, plan, sources };
}

function ownerOf({ ownerId }: StoredBoard): User {
  return { id: ownerId, name: "", admin: false };
}

/** A board shares its owner's own data. Data that was only lent to the owner needs the reader's own right to it. */
async function datasetFor(viewer: User, { board, tile }: Placed): Promise<StoredDataset> {
  const dataset = await getOpenDataset(tile.datasetId);
  if (dataset.ownerId === board.ownerId) return dataset;
  await requireDataset(ownerOf(board), dataset.id);
  return openDataset(viewer, dataset.id);
}

async function latestResult(
  user: User,
  placed: Placed,
  dataset: StoredDataset,
  signal: AbortSignal,
): Promise<StoredResult> {
  const { board, tile } = placed;
  const call = callOf(tile.recipe, schemaOf(dataset));
  const resultKey = revisionOf(placed, dataset);
  // A warehouse changes without telling us.
  if (tile.resultId && tile.resultKey === resultKey && dataset.source.kind === "duckdb") {
    // Another request may have replaced it since the tile was read.
    const [kept] = await resultsById([tile.resultId]);
    if (kept && !isVolatile(call, kept)) return kept;
  }
  const setting = { ownerId: board.ownerId, within: withinOf(board.filter), sources: tile.recipe.sources };
  const result = await runTool(dataset, call, { user, signal, tile: setting });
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

/** The board offers the values of all its tiles, so those that this tile lacks are no slip of the finger. */
function emptiedColumn({ categories }: BoardFilter, error: unknown): string | undefined {
  if (!isAppError(error) || error.detail.code !== "value-not-found") return undefined;
  const { typed, column } = error.detail.params as { typed: string; column: string };
  return categories.find((one) => fold(one.column) === fold(column) && one.values.includes(typed))?.column;
}

export async function runTile(viewer: User, placed: Placed, locale: Locale, signal: AbortSignal): Promise<TileOutcome> {
  const { board, tile } = placed;
  const owned = board.ownerId === viewer.id;
  try {
    const dataset = await datasetFor(viewer, placed);
    const following = await followingOf(tile.recipe, board.filter, schemaOf(dataset));
    await requireFollowing(board, tile.recipe, following);
    if (!tile.recipe.follows) await rememberFollowing(board, [tile]);
    const result = await latestResult(viewer, placed, dataset, signal);
    return {
      result: toResult(owned ? result : firstPageOnly(result), dataset.version, locale),
      notes: following.notes.map((note) => toNote(note, locale)),
    };
  } catch (error) {
    const column = emptiedColumn(board.filter, error);
    if (column) return { empty: toNote(msg("tile-has-no-rows", { column }), locale), notes: [] };
    // The reason may quote cells or columns that the board doesn't show.
    return { failure: toNote(owned ? explain(error).detail : msg("tile-unavailable"), locale), notes: [] };
  }
}
