import type { User } from "@/lib/accounts/access";
import { requireDataset } from "@/lib/datasets/repository";
import { requireResult } from "@/lib/results/repository";
import type { StoredResult } from "@/lib/results/result";
import type { StoredBoard } from "@/lib/store/boards";
import { runTool } from "@/lib/tools/run-tool";
import type { ToolCall } from "@/lib/tools/tool";
import { TILE_WIDTHS, type TileWidth, TWELFTHS } from "./board";
import { rememberFollowing } from "./following";
import { recipeOf } from "./recipe";
import { allTilesOf, createBoard, deleteBoard, insertTiles, type NewTile, requireBoard } from "./repository";

type Computing = { resultId: string } | { datasetId: string; call: ToolCall };
export type BoardItem = { width?: TileWidth } & (
  | { kind: "heading"; title: string }
  | { kind: "text"; title?: string; text: string }
  | ({ kind?: "result"; title: string; takeaway?: string } & Computing)
);

const ROW = TWELFTHS.full;

function naturalWidth({ chart, rowCount, columns }: StoredResult): TileWidth {
  if (chart) return "half";
  if (rowCount === 1 && columns.length <= 2) return "third";
  return columns.length > 4 ? "full" : "half";
}

async function toTile(user: User, item: BoardItem, signal?: AbortSignal): Promise<NewTile> {
  if (item.kind === "heading") return { kind: "heading", title: item.title, text: "", width: "full" };
  if (item.kind === "text") return { kind: "text", title: item.title ?? "", text: item.text, width: "full" };
  const result =
    "resultId" in item
      ? (await requireResult(user, item.resultId)).result
      : await runTool(await requireDataset(user, item.datasetId), item.call, { user, signal });
  const { title, takeaway = "" } = item;
  const recipe = await recipeOf(user, result);
  return { title, takeaway, recipe, datasetId: result.datasetId, width: naturalWidth(result) };
}

/** Figures that come together share their rows evenly: four in one, five as three and two. */
function evenFigures(widths: TileWidth[]): TileWidth[] {
  return widths.map((width, at) => {
    if (width !== "third") return width;
    const start = widths.findLastIndex((other, place) => place < at && other !== width) + 1;
    const end = [...widths, "full"].findIndex((other, place) => place > at && other !== width);
    const run = end - start;
    if (run % 4 === 0 || (run === 7 && at - start < 4)) return "quarter";
    return run % 3 === 2 && end - at <= 2 ? "half" : width;
  });
}

/** The width, or the rest of the last row where it would leave a gap that no tile fits. */
function fitted(width: TileWidth, before: TileWidth[]): TileWidth {
  const used = before.map((each) => TWELFTHS[each]).reduce((row, next) => (row + next > ROW ? next : row + next), 0);
  const gap = ROW - used - TWELFTHS[width];
  return (gap > 0 && gap < TWELFTHS.quarter && TILE_WIDTHS.find((each) => TWELFTHS[each] === ROW - used)) || width;
}

/**
 * Adds headings, texts and calls to a board, or to a new one of this title, and lays them out. Each call is run first:
 * if one fails, nothing is added and no board is made. Its error may quote cells, so it is not for a model.
 */
export async function composeBoard(
  user: User,
  target: { id: string } | { title: string },
  items: BoardItem[],
  signal?: AbortSignal,
): Promise<{ board: StoredBoard; tileIds: string[] }> {
  const existing = "id" in target && (await requireBoard(user, target.id, "write"));
  const tiles: NewTile[] = [];
  for (const item of items) tiles.push(await toTile(user, item, signal));
  const present = existing ? await allTilesOf(existing) : [];
  const widths = present.map(({ width }) => width);
  for (const [at, width] of evenFigures(tiles.map((tile) => tile.width)).entries())
    widths.push(items[at]?.width ?? fitted(width, widths));
  const sized = tiles.map((tile, at) => ({ ...tile, width: widths[present.length + at] ?? tile.width }));

  const board = existing || (await createBoard(user, "title" in target ? target.title : ""));
  try {
    const tileIds = await insertTiles(board, present, sized);
    await rememberFollowing(board);
    return { board, tileIds };
  } catch (error) {
    if (!existing) await deleteBoard(board);
    throw error;
  }
}
