import { and, asc, desc, eq, inArray, sql } from "drizzle-orm";
import { checkAccess, type Intent, type User, visibleTo } from "@/lib/accounts/access";
import { appError, badInput, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { unique } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import { boards, type StoredBoard, type StoredTextTile, type StoredTile, textTiles, tiles } from "@/lib/store/boards";
import { db, flushStore } from "@/lib/store/db";
import type { BoardFilter } from "./board";

const MOST_TILES = 60;

export type AnyTile = StoredTile | StoredTextTile;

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
  return { ...board, smallestGroup: null };
}

type BoardChange = Partial<Pick<StoredBoard, "title" | "filter" | "smallestGroup">> & { order?: string[] };

/** Tiles that `order` leaves out, such as one just pinned in another window, follow the rest. */
export async function updateBoard(board: StoredBoard, { order, ...change }: BoardChange): Promise<StoredBoard> {
  const present = order ? (await allTilesOf(board)).map(({ id }) => id) : [];
  const ordered = unique([...(order ?? []).filter((id) => present.includes(id)), ...present]);
  await db().batch([
    db()
      .update(boards)
      .set({ id: board.id, ...change })
      .where(eq(boards.id, board.id)),
    ...[tiles, textTiles].flatMap((table) =>
      ordered.map((id, position) => db().update(table).set({ position }).where(eq(table.id, id))),
    ),
  ]);
  return { ...board, ...change };
}

/** Changes the filter as it is stored now, which another tab may have changed since `board` was read. */
export async function updateFilter(
  board: StoredBoard,
  change: (filter: BoardFilter) => BoardFilter | Promise<BoardFilter>,
): Promise<StoredBoard> {
  const stored = sql<string>`${boards.filter}`;
  for (;;) {
    const [row] = await db().select({ stored }).from(boards).where(eq(boards.id, board.id));
    if (!row) throw notFound("board");
    const [changed] = await db()
      .update(boards)
      .set({ filter: await change(JSON.parse(row.stored)) })
      .where(and(eq(boards.id, board.id), eq(stored, row.stored)))
      .returning();
    if (changed) return changed;
  }
}

export function boardsOn(datasetId: string): Promise<StoredBoard[]> {
  const ids = db().select({ id: tiles.boardId }).from(tiles).where(eq(tiles.datasetId, datasetId));
  return db().select().from(boards).where(inArray(boards.id, ids));
}

export async function deleteBoard({ id }: StoredBoard): Promise<void> {
  await db().delete(boards).where(eq(boards.id, id));
  await flushStore();
}

export function tilesOf({ id }: StoredBoard): Promise<StoredTile[]> {
  return db().select().from(tiles).where(eq(tiles.boardId, id)).orderBy(asc(tiles.position));
}

export async function allTilesOf(board: StoredBoard): Promise<AnyTile[]> {
  const texts = await db().select().from(textTiles).where(eq(textTiles.boardId, board.id));
  return [...(await tilesOf(board)), ...texts].sort((a, b) => a.position - b.position);
}

export async function requireTile(board: StoredBoard, id: string): Promise<AnyTile> {
  for (const table of [tiles, textTiles]) {
    const [tile] = await db()
      .select()
      .from(table)
      .where(and(eq(table.boardId, board.id), eq(table.id, id)));
    if (tile) return tile as AnyTile;
  }
  throw appError(404, msg("tile-not-found"));
}

export type NewTile =
  | Pick<StoredTile, "title" | "width" | "datasetId" | "recipe" | "takeaway">
  | Pick<StoredTextTile, "title" | "width" | "kind" | "text">;

/** Adds all of them after the board's last tile, or none. Gives their ids. */
export async function insertTiles(
  { id: boardId }: StoredBoard,
  present: AnyTile[],
  added: NewTile[],
): Promise<string[]> {
  if (present.length + added.length > MOST_TILES) throw badInput(msg("board-full", { most: MOST_TILES }));
  const first = (present.at(-1)?.position ?? -1) + 1;
  const rows = added.map((tile, at) => ({ ...tile, id: newId(), boardId, position: first + at }));
  const [head, ...rest] = rows.map((row) =>
    "recipe" in row
      ? db()
          .insert(tiles)
          .values({ ...row, tall: false })
      : db().insert(textTiles).values(row),
  );
  if (head) await db().batch([head, ...rest]);
  return rows.map(({ id }) => id);
}

export async function updateTile({ id }: Pick<StoredTile, "id">, change: Partial<StoredTile>): Promise<void> {
  await db()
    .update(tiles)
    .set({ id, ...change })
    .where(eq(tiles.id, id));
}

export async function updateTextTile({ id }: StoredTextTile, change: Partial<StoredTextTile>): Promise<void> {
  await db()
    .update(textTiles)
    .set({ id, ...change })
    .where(eq(textTiles.id, id));
}

export async function deleteTile(tile: AnyTile): Promise<void> {
  const table = "recipe" in tile ? tiles : textTiles;
  await db().delete(table).where(eq(table.id, tile.id));
  await flushStore();
}
