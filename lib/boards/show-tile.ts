import type { User } from "@/lib/accounts/access";
import { isAppError } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { Locale } from "@/lib/present/locale";
import { msg, toNote } from "@/lib/present/messages";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { getOpenDataset } from "@/lib/tools/saved/open";
import { type Category, isFigureTile, type TileOutcome } from "./board";
import { tilesOf } from "./repository";
import { runTile } from "./run-tile";
import { sideQuery } from "./side-query";
import { protect } from "./small-groups/protect";
import { trendsOf } from "./trend";

/** What is `toSend` is shown as to a reader, even to the board's owner. */
export type Viewing = { viewer: User; locale: Locale; signal: AbortSignal; toSend?: boolean };

/** A change names its period, and compares like with like. */
const TOLD_BY_CHANGE = ["period-from-data", "last-period-unfinished"];

function emptiedCategory({ filter }: StoredBoard, { tables }: StoredDataset): Category | undefined {
  const names = tables.flatMap(({ columns }) => columns.map(({ name }) => name));
  return filter.categories.find(({ column, values }) => values.length === 0 && names.includes(column));
}

/** A tile as its viewer may see it. The page and the exports get tiles only from here. */
export async function showTile(board: StoredBoard, tile: StoredTile, viewing: Viewing): Promise<TileOutcome> {
  const { viewer, locale, signal, toSend } = viewing;
  const dataset = await getOpenDataset(tile.datasetId);
  const emptied = emptiedCategory(board, dataset);
  if (emptied) return { empty: toNote(msg("tile-has-no-rows", { column: emptied.column }), locale), notes: [] };
  const outcome = await runTile(viewer, { board, tile }, locale, signal);
  const { result, notes } = outcome;
  if (!result) return outcome;

  const query = sideQuery(dataset, viewer, signal);
  const fewest = board.smallestGroup;
  let forReaders: TileOutcome["forReaders"];
  if (fewest) {
    const plans = (await tilesOf(board)).flatMap(
      ({ datasetId, recipe }) => (datasetId === dataset.id && recipe.plan) || [],
    );
    const safe = await protect(result, { fewest, plans, dataset, query });
    if (toSend || viewer.id !== board.ownerId) {
      if (!safe) return { empty: toNote(msg("tile-withheld", { fewest }), locale), notes: [] };
      // It has no trend, whose periods would be groups of their own.
      if (safe.hid) safe.result.notes.push(toNote(msg("tile-hides-groups", { fewest }), locale));
      return { result: safe.result, notes };
    }
    if (!safe || safe.hid) forReaders = toNote(safe ? msg("tile-partly-shown") : msg("tile-not-shown"), locale);
  }
  // The figure stands without its trend, should that fail.
  const trends = isFigureTile(result)
    ? await trendsOf(result, dataset, query, locale).catch((error) =>
        isAppError(error) ? undefined : Promise.reject(error),
      )
    : undefined;
  const told = trends?.some(({ change }) => change) ? TOLD_BY_CHANGE : [];
  return {
    result: { ...result, notes: result.notes.filter(({ code }) => !told.includes(code)) },
    notes,
    trends,
    forReaders,
  };
}
