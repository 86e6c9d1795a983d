import type { User } from "@/lib/accounts/access";
import { unique } from "@/lib/base/lists";
import type { Column } from "@/lib/datasets/dataset";
import { getDataset, requireDataset } from "@/lib/datasets/repository";
import { isTemporal } from "@/lib/present/column-kind";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import type { BoardSummary, BoardView, FilterChoices } from "./board";
import { tableOf } from "./recipe";
import { tilesOf } from "./repository";
import { revisionOf } from "./run-tile";

export function toBoardSummary({ id, title, ownerId }: StoredBoard, user: User): BoardSummary {
  return { id, title, owned: ownerId === user.id };
}

/** The columns of a tile's table, and of the tables that it points to. */
async function columnsBehind(user: User, { datasetId, recipe }: StoredTile): Promise<Column[]> {
  // A dataset may no longer be shared with the board's owner; the tile itself says so.
  const dataset = await requireDataset(user, datasetId).catch(() => undefined);
  const table = dataset && tableOf(recipe, dataset.tables);
  if (!dataset || !table) return [];
  const related = dataset.meanings.relations.filter(({ from }) => from.table === table.name).map(({ to }) => to.table);
  const others = dataset.tables.filter(({ name }) => related.includes(name));
  return [...table.columns, ...others.flatMap(({ columns }) => columns.filter((column) => !isTemporal(column)))];
}

async function filterChoices(user: User, tiles: StoredTile[]): Promise<FilterChoices> {
  const columns = unique((await Promise.all(tiles.map((tile) => columnsBehind(user, tile)))).flat());
  const days = columns
    .filter(isTemporal)
    .flatMap(({ profile }) => [profile.min, profile.max].filter((day) => day !== null));
  const [first, ...later] = days.map((day) => String(day).slice(0, 10)).sort();
  const categories = new Map<string, Set<string>>();
  for (const { name, type, profile } of columns) {
    if (type !== "text" || !(profile.complete || profile.sampled)) continue;
    const values = profile.values.flatMap(({ value }) => (value === null ? [] : [String(value)]));
    categories.set(name, new Set([...(categories.get(name) ?? []), ...values]));
  }
  return {
    dates: first === undefined ? undefined : [first, later.at(-1) ?? first],
    categories: [...categories]
      .filter(([, values]) => values.size > 0)
      .map(([column, values]) => ({ column, values: [...values].sort((a, b) => a.localeCompare(b)) })),
  };
}

export async function toBoardView(board: StoredBoard, user: User): Promise<BoardView> {
  const summary = toBoardSummary(board, user);
  const stored = await tilesOf(board);
  const tiles = stored.map(async (tile) => {
    const { id, title, width, tall, datasetId, recipe } = tile;
    const revision = revisionOf({ board, tile }, await getDataset(datasetId));
    // A call can hold values of a dataset that a reader may not see.
    const editable = summary.owned && { call: recipe.call, plan: recipe.plan };
    return { id, title, width, tall, datasetId, revision, ...editable };
  });
  return {
    ...summary,
    filter: board.filter,
    tiles: await Promise.all(tiles),
    // The choices are stored values, and a filter of a reader's own could single out any row.
    choices: await filterChoices(user, summary.owned ? stored : []),
  };
}
