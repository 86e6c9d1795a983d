import type { User } from "@/lib/accounts/access";
import { getDataset } from "@/lib/datasets/repository";
import type { StoredBoard } from "@/lib/store/boards";
import type { BoardSummary, BoardView, Tile } from "./board";
import { filterChoices } from "./choices";
import { type AnyTile, allTilesOf } from "./repository";
import { revisionOf } from "./run-tile";

export function toBoardSummary({ id, title, ownerId }: StoredBoard, user: User): BoardSummary {
  return { id, title, owned: ownerId === user.id };
}

async function toTile(board: StoredBoard, tile: AnyTile, owned: boolean): Promise<Tile> {
  const { id, title, width } = tile;
  if (!("recipe" in tile)) return { id, title, width, kind: tile.kind, text: tile.text };
  const { tall, takeaway, datasetId, recipe } = tile;
  const revision = revisionOf({ board, tile }, await getDataset(datasetId)) + (board.smallestGroup ?? "");
  // A call can hold values of a dataset that a reader may not see.
  const editable = owned && { call: recipe.call, plan: recipe.plan };
  return { id, title, width, kind: "result", tall, takeaway, datasetId, revision, ...editable };
}

export async function toBoardView(board: StoredBoard, user: User): Promise<BoardView> {
  const summary = toBoardSummary(board, user);
  const stored = await allTilesOf(board);
  return {
    ...summary,
    filter: board.filter,
    smallestGroup: board.smallestGroup,
    tiles: await Promise.all(stored.map((tile) => toTile(board, tile, summary.owned))),
    // The choices are stored values, and a filter of a reader's own could single out any row.
    choices: await filterChoices(board, summary.owned ? stored.filter((tile) => "recipe" in tile) : []),
  };
}
