import { badInput, isAppError } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import { type DatasetSchema, type Followed, schemaOf, type Within } from "@/lib/datasets/dataset";
import { type Message, msg } from "@/lib/present/messages";
import { columnsNamed, findTable } from "@/lib/query/bind/names";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { checkCall } from "@/lib/tools/run-tool";
import { getOpenDataset } from "@/lib/tools/saved/open";
import type { ToolCall } from "@/lib/tools/tool";
import type { BoardFilter, TileRecipe } from "./board";
import { tilesOf, updateTile } from "./repository";

// A tile follows its board's filter, says why a part of it can't apply, or fails where a part no longer does.

export type Following = { follows: NonNullable<TileRecipe["follows"]>; notes: Message[] };

function orFalse(error: unknown): false {
  if (isAppError(error)) return false;
  throw error;
}

/** Whether a call can run on a schema. No row is read. */
export function fits(call: ToolCall, schema: DatasetSchema): Promise<boolean> {
  return checkCall(schema, call).then(() => true, orFalse);
}

export function withinOf({ period, categories }: BoardFilter): Within | undefined {
  return period === undefined && categories.length === 0 ? undefined : { period, categories };
}

/** The tile's call on the table that it was made for, which it may have left unnamed. */
export function callOf({ call, plan }: TileRecipe, schema: DatasetSchema): ToolCall {
  if (!plan?.table || plan.steps) return call;
  findTable(schema, plan.table);
  const args = call.args as { table?: string };
  return call.tool === "query" && !args.table ? { ...call, args: { ...args, table: plan.table } } : call;
}

function notesOn({ period, categories }: BoardFilter, scans: Followed[]): Message[] {
  const periods = scans.flatMap((scan) => scan.period ?? []);
  const missed = periods.includes("own")
    ? msg("tile-keeps-period")
    : !periods.includes("board") && msg("tile-has-no-dates");
  return [
    ...(period !== undefined && missed ? [missed] : []),
    ...categories.flatMap(({ column }) => {
      if (!scans.some(({ columns }) => columns.includes(column))) return msg("tile-lacks-column", { column });
      const tables = unique(scans.flatMap(({ table, lacking }) => (lacking.includes(column) ? table : [])));
      return tables.map((table) => msg("tile-table-lacks-column", { column, table }));
    }),
  ];
}

/** Which parts of a filter a tile follows, with a note for each that it doesn't. No row is read. */
export async function followingOf(recipe: TileRecipe, filter: BoardFilter, schema: DatasetSchema): Promise<Following> {
  const [within, scans] = [withinOf(filter), [] as Followed[]];
  if (!within) return { follows: { columns: [] }, notes: [] };
  await checkCall({ ...schema, within: { ...within, report: (scan) => scans.push(scan) } }, callOf(recipe, schema));
  const follows = {
    period: scans.some(({ period }) => period === "board"),
    columns: unique(scans.flatMap(({ columns }) => columns)),
  };
  return { follows, notes: notesOn(filter, scans) };
}

/** The part of a filter that a tile followed `before` and no longer does: a column's name, or null for the period. */
export function lostPart(
  filter: BoardFilter,
  before: TileRecipe["follows"],
  now: Following["follows"],
): string | null | undefined {
  if (filter.period !== undefined && before?.period && !now.period) return null;
  return filter.categories
    .map(({ column }) => column)
    .find((column) => before?.columns.includes(column) && !now.columns.includes(column));
}

/** Shown unfiltered, a tile would give readers the rows that the owner had filtered out. */
export async function requireFollowing(board: StoredBoard, recipe: TileRecipe, { follows }: Following): Promise<void> {
  const { filter } = board;
  let lost = lostPart(filter, recipe.follows, follows);
  const unapplied = filter.categories.filter(({ column }) => !follows.columns.includes(column));
  if (lost === undefined && unapplied.length > 0) {
    const datasets = await Promise.all(
      unique((await tilesOf(board)).map(({ datasetId }) => datasetId)).map(getOpenDataset),
    );
    const schemas = datasets.map(schemaOf);
    lost = unapplied.find(({ column }) =>
      schemas.every((schema) => columnsNamed(schema, schema.tables, column).length === 0),
    )?.column;
  }
  if (lost !== undefined) throw badInput(msg("tile-lost-filter", { column: lost ?? undefined }));
}

/** Notes what each tile follows, so that a later file which takes a column away is noticed. */
export async function rememberFollowing(board: StoredBoard, tiles?: StoredTile[]): Promise<void> {
  for (const tile of withinOf(board.filter) ? (tiles ?? (await tilesOf(board))) : []) {
    const { recipe } = tile;
    const found = await followingOf(recipe, board.filter, schemaOf(await getOpenDataset(tile.datasetId))).catch(
      orFalse,
    );
    if (!found) continue;
    const columns = unique([...(recipe.follows?.columns ?? []), ...found.follows.columns]);
    const follows = { period: recipe.follows?.period || found.follows.period, columns };
    if (JSON.stringify(follows) !== JSON.stringify(recipe.follows))
      await updateTile(tile, { recipe: { ...recipe, follows } });
  }
}
