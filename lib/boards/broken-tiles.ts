import { and, eq } from "drizzle-orm";
import { type User, visibleTo } from "@/lib/accounts/access";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { boards, tiles } from "@/lib/store/boards";
import { db } from "@/lib/store/db";
import type { BoardFilter, TileRecipe } from "./board";
import { fits, followingOf, lostPart } from "./following";

type Placed = { id: string; board: string; filter: BoardFilter; tile: string; recipe: TileRecipe };

export function tilesOn(user: User, datasetId: string): Promise<Placed[]> {
  return db()
    .select({ id: tiles.id, board: boards.title, filter: boards.filter, tile: tiles.title, recipe: tiles.recipe })
    .from(tiles)
    .innerJoin(boards, eq(boards.id, tiles.boardId))
    .where(and(eq(tiles.datasetId, datasetId), visibleTo(user, "board", boards)))
    .orderBy(boards.createdAt, tiles.position);
}

/** The titles of the tiles, on boards that the user can see, that would not run on this schema, though they do `now`. */
export async function brokenTiles(
  user: User,
  datasetId: string,
  schema: DatasetSchema,
  now?: DatasetSchema,
): Promise<{ board: string; tile: string }[]> {
  const broken = [];
  for (const { recipe, board, tile } of await tilesOn(user, datasetId)) {
    const calls = [recipe.call, ...Object.values(recipe.sources)];
    const runs = async (on: DatasetSchema): Promise<boolean> =>
      (await Promise.all(calls.map((call) => fits(call, on)))).every(Boolean);
    if (!(await runs(schema)) && (!now || (await runs(now)))) broken.push({ board, tile });
  }
  return broken;
}

/** The titles of the boards with a filter that narrows some tile `now`, and would not under the `next` schema. */
export async function brokenFilters(
  user: User,
  datasetId: string,
  now: DatasetSchema,
  next: DatasetSchema,
): Promise<string[]> {
  const broken = new Set<string>();
  for (const { recipe, board, filter } of await tilesOn(user, datasetId)) {
    const [before, after] = await Promise.all(
      [now, next].map((schema) => followingOf(recipe, filter, schema).catch(() => undefined)),
    );
    if (before && after && lostPart(filter, before.follows, after.follows) !== undefined) broken.add(board);
  }
  return [...broken];
}
