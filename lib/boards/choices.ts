import { groupBy, unique } from "@/lib/base/lists";
import type { Column, StoredDataset } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import type { Filter } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { openDataset } from "@/lib/tools/saved/open";
import type { Category, FilterChoices, FilterValue } from "./board";
import { namedIn, tableOf } from "./recipe";
import { boardsOn, tilesOf, updateFilter } from "./repository";
import { sideQuery } from "./side-query";

const MOST_FOUND = 50;

type Behind = { dataset: StoredDataset; table: string; column: Column };

/** The columns of a tile's tables, and of the tables that they point to. */
async function behindTile({ ownerId }: StoredBoard, { datasetId, recipe }: StoredTile): Promise<Behind[]> {
  // A dataset may no longer be shared with the board's owner; the tile itself says so.
  const dataset = await openDataset({ id: ownerId, name: "", admin: false }, datasetId).catch(() => undefined);
  if (!dataset) return [];
  const own = [tableOf(recipe, dataset.tables)?.name, ...namedIn(recipe.plan ?? recipe.call.args, "table")];
  // A filter reaches through a saved table to those that it reads, which come before it.
  for (const { name, call } of dataset.meanings.tables.toReversed()) {
    if (!own.includes(name)) continue;
    const sql = namedIn(call.args, "sql").join().toLowerCase();
    const read = dataset.tables.filter((table) => sql.includes(table.name.toLowerCase()));
    own.push(
      tableOf({ call, sources: {} }, dataset.tables)?.name,
      ...namedIn(call.args, "table"),
      ...read.map((table) => table.name),
    );
  }
  const related = dataset.meanings.relations.filter(({ from }) => own.includes(from.table)).map(({ to }) => to.table);
  return dataset.tables.flatMap(({ name: table, columns }) =>
    columns
      .filter((column) => own.includes(table) || (related.includes(table) && !isTemporal(column)))
      .map((column) => ({ dataset, table, column })),
  );
}

async function columnsBehind(board: StoredBoard, tiles: StoredTile[]): Promise<Behind[]> {
  const all = (await Promise.all(tiles.map((tile) => behindTile(board, tile)))).flat();
  return groupBy(all, ({ column }) => column).flatMap((same) => same.slice(0, 1));
}

const isCategory = ({ column }: Behind): boolean => column.type === "text" || column.type === "boolean";
const isWhole = ({ dataset, column }: Behind): boolean => column.profile.complete && dataset.source.kind === "duckdb";

function sorted(cells: Cell[]): FilterValue[] {
  const values = unique(cells).filter((cell) => typeof cell === "string" || typeof cell === "boolean");
  return values.sort((a, b) =>
    typeof a === "boolean" ? Number(b) - Number(a) : a.localeCompare(String(b), undefined, { numeric: true }),
  );
}

function profiled({ column }: Behind): Cell[] {
  return column.type === "boolean" ? [true, false] : column.profile.values.map(({ value }) => value);
}

function ends(cells: Cell[]): FilterChoices["dates"] {
  const [first, ...later] = cells.flatMap((day) => (day === null ? [] : String(day).slice(0, 10))).sort();
  return first === undefined ? undefined : [first, later.at(-1) ?? first];
}

/** What the profiles know, with no query. Columns of few values come first. */
export async function filterChoices(board: StoredBoard, tiles: StoredTile[]): Promise<FilterChoices> {
  const columns = await columnsBehind(board, tiles);
  const categories = groupBy(columns.filter(isCategory), ({ column }) => column.name).map((same) => ({
    column: same[0]?.column.name ?? "",
    values: sorted(same.flatMap(profiled)),
    more: same.some((each) => each.column.type === "text" && !isWhole(each)) || undefined,
  }));
  const dated = columns.filter(({ column }) => isTemporal(column));
  return {
    dates: ends(dated.flatMap(({ column }) => [column.profile.min, column.profile.max])),
    fiscalStart: dated.map(({ dataset }) => dataset.meanings.fiscalYearStart).find((month) => month > 1),
    datesMayDiffer: dated.some(({ dataset }) => dataset.source.kind !== "duckdb") || undefined,
    categories: categories
      .filter(({ values, more }) => values.length > 0 || more)
      .sort((a, b) => Number(a.more ?? false) - Number(b.more ?? false)),
  };
}

/** The first and last date as they are now: a warehouse's profile is of a sample, and of the day that it was read. */
export async function exactDates(board: StoredBoard, signal: AbortSignal): Promise<FilterChoices["dates"]> {
  const dated = (await columnsBehind(board, await tilesOf(board))).filter(({ column }) => isTemporal(column));
  const found = dated.map(async ({ dataset, table, column: { name: column, profile } }) => {
    if (dataset.source.kind === "duckdb") return [profile.min, profile.max];
    const measures = (["min", "max"] as const).map((fn) => ({ fn, column }));
    return (await sideQuery(dataset, { id: board.ownerId }, signal)({ table, measures, allRows: true })).rows.flat();
  });
  return ends((await Promise.all(found)).flat());
}

async function valuesWhere(
  { dataset, table, column }: Behind,
  filters: Filter[],
  signal?: AbortSignal,
): Promise<Cell[]> {
  const plan = { table, filters, select: [column.name], distinct: true, limit: MOST_FOUND + 1, allRows: true };
  return (await sideQuery(dataset, { id: dataset.ownerId }, signal)(plan)).rows.flat();
}

/** A column's values that hold `q`, from every row of the board's tables. */
export async function searchValues(
  board: StoredBoard,
  column: string,
  q: string,
  signal: AbortSignal,
): Promise<FilterChoices["categories"][number]> {
  const columns = await columnsBehind(board, await tilesOf(board));
  const found = columns
    .filter((each) => each.column.name === column && each.column.type === "text")
    .map((each) => valuesWhere(each, q ? [{ column, op: "contains", value: q }] : [], signal));
  const values = sorted((await Promise.all(found)).flat());
  return { column, values: values.slice(0, MOST_FOUND), more: values.length > MOST_FOUND };
}

async function held(behind: Behind, values: FilterValue[]): Promise<Cell[]> {
  if (isWhole(behind) || behind.column.type === "boolean") return profiled(behind);
  const { name: column } = behind.column;
  const found = values.map((value) => valuesWhere(behind, [{ column, op: "eq", value, key: {} }]).catch(() => []));
  return (await Promise.all(found)).flat();
}

/** Takes out of a board's filter the values that only the leaving tiles' data held. */
export async function forgetValues(board: StoredBoard, leaves: (tile: StoredTile) => boolean): Promise<void> {
  const tiles = await tilesOf(board);
  const staying = tiles.filter((tile) => !leaves(tile));
  if (tiles.every((tile) => staying.some(({ datasetId }) => datasetId === tile.datasetId))) return;
  const columns = (await columnsBehind(board, staying)).filter(isCategory);
  async function kept({ column, values }: Category): Promise<Category[]> {
    const same = columns.filter((each) => each.column.name === column);
    const known = (await Promise.all(same.map((each) => held(each, values)))).flat();
    // Emptied rather than dropped, which would show the board's readers more than they were meant to see.
    return same.length > 0 ? [{ column, values: values.filter((value) => known.includes(value)) }] : [];
  }
  await updateFilter(board, async (filter) => ({
    ...filter,
    categories: (await Promise.all(filter.categories.map(kept))).flat(),
  }));
}

/** To be called before a dataset is deleted. */
export async function forgetValuesOf(datasetId: string): Promise<void> {
  for (const board of await boardsOn(datasetId)) await forgetValues(board, (tile) => tile.datasetId === datasetId);
}
