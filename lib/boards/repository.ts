import { and, asc, desc, eq } from "drizzle-orm";
import { checkAccess, type Intent, type User, visibleTo } from "@/lib/accounts/access";
import { appError, badInput, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { unique } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import { boards, type StoredBoard, type StoredTile, tiles } from "@/lib/store/boards";
import { db, flushStore } from "@/lib/store/db";
import type { TileRecipe } from "./board";
import { firstWidth } from "./first-width";

const MOST_TILES = 60;

export function listBoards(user: User): Promise<StoredBoard[]> {
  return db()
    .select()
    .from(boards)
    .where(visibleTo(user, "board", boards))
    .orderBy(desc(boards.createdAt));
}

export async function requireBoard(user: User, id: string, intent: Intent = "read"): Promise<StoredBoard> {
  const [board] = await db().select().from(boards).where(eq(boards.id, id));
  if (!board) throw notFound("board");
  await checkAccess(user, "board", board, intent);
  return board;
}

export async function createBoard(user: User, title: string): Promise<StoredBoard> {
  const board = { id: newId(), ownerId: user.id, title, filter: { categories: [] }, createdAt: Date.now() };
  await db().insert(boards).values(board);
  return board;
}

type BoardChange = Partial<Pick<StoredBoard, "title" | "filter">> & { order?: string[] };

/** Tiles that `order` leaves out, such as one just pinned in another window, follow the rest. */
export async function updateBoard(board: StoredBoard, { order, ...change }: BoardChange): Promise<StoredBoard> {
  const present = order ? (await tilesOf(board)).map(({ id }) => id) : [];
  const ordered = unique([...(order ?? []).filter((id) => present.includes(id)), ...present]);
  await db().batch([
    db()
      .update(boards)
      .set({ id: board.id, ...change })
      .where(eq(boards.id, board.id)),
    ...ordered.map((id, position) => db().update(tiles).set({ position }).where(eq(tiles.id, id))),
  ]);
  return { ...board, ...change };
}

export async function deleteBoard({ id }: StoredBoard): Promise<void> {
  await db().delete(boards).where(eq(boards.id, id));
  await flushStore();
}

export function tilesOf({ id }: StoredBoard): Promise<StoredTile[]> {
  return db().select().from(tiles).where(eq(tiles.boardId, id)).orderBy(asc(tiles.position));
}

export async function requireTile(board: StoredBoard, id: string): Promise<StoredTile> {
  const [tile] = await db()
    .select()
    .from(tiles)
    .where(and(eq(tiles.boardId, board.id), eq(tiles.id, id)));
  if (!tile) throw appError(404, msg("tile-not-found"));
  return tile;
}

export async function addTile(
  board: StoredBoard,
  title: string,
  result: StoredResult,
  recipe: TileRecipe,
): Promise<string> {
  const present = await tilesOf(board);
  if (present.length >= MOST_TILES) throw badInput(msg("board-full", { most: MOST_TILES }));
  const id = newId();
  const width = firstWidth(
    result,
    present.map((tile) => tile.width),
  );
  const position = (present.at(-1)?.position ?? -1) + 1;
  await db()
    .insert(tiles)
    .values({ id, boardId: board.id, datasetId: result.datasetId, title, recipe, width, tall: false, position });
  return id;
}

export async function updateTile({ id }: StoredTile, change: Partial<StoredTile>): Promise<void> {
  await db()
    .update(tiles)
    .set({ id, ...change })
    .where(eq(tiles.id, id));
}

export async function deleteTile({ id }: StoredTile): Promise<void> {
  await db().delete(tiles).where(eq(tiles.id, id));
  await flushStore();
}
