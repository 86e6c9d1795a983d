import { and, eq } from "drizzle-orm";
import { type User, visibleTo } from "@/lib/accounts/access";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { boards, tiles } from "@/lib/store/boards";
import { db } from "@/lib/store/db";
import { fits } from "./filter-call";

/** The titles of the tiles, on boards that the user can see, that would not run if the dataset had this schema. */
export async function brokenTiles(
  user: User,
  datasetId: string,
  schema: DatasetSchema,
): Promise<{ board: string; tile: string }[]> {
  const placed = await db()
    .select({ board: boards.title, tile: tiles.title, recipe: tiles.recipe })
    .from(tiles)
    .innerJoin(boards, eq(boards.id, tiles.boardId))
    .where(and(eq(tiles.datasetId, datasetId), visibleTo(user, "board", boards)))
    .orderBy(boards.createdAt, tiles.position);
  const broken = [];
  for (const { recipe, ...titles } of placed) {
    const calls = [recipe.call, ...Object.values(recipe.sources)];
    if ((await Promise.all(calls.map((call) => fits(call, schema)))).includes(false)) broken.push(titles);
  }
  return broken;
}
