import { appError } from "@/lib/base/errors";
import { sourceOf } from "@/lib/cleaning/replay";
import { type StoredDataset, storedOf, type Table } from "@/lib/datasets/dataset";
import { datasetPath } from "@/lib/datasets/files";
import { msg } from "@/lib/present/messages";
import { quoteName, quoteText } from "@/lib/sql/quote";
import type { Piece, PieceColumn } from "./load/load-sheet";
import { recipesOf, type TableRecipe } from "./recipe";
import type { Workshop } from "./workshop";

export function requireTable(dataset: StoredDataset, name: string): Table {
  const { tables } = storedOf(dataset);
  const table = tables.find((each) => each.name === name);
  if (!table) throw appError(404, msg("import-table-unknown", { table: name, known: tables.map((each) => each.name) }));
  return table;
}

/** A table before its cleaning, which is what a new file or a correction has to fit. */
export function tableAsRead(dataset: StoredDataset, name: string): Table {
  return sourceOf(requireTable(dataset, name));
}

export function recipeOf(dataset: StoredDataset, table: string): TableRecipe {
  fileOf(dataset);
  const { name } = requireTable(dataset, table);
  const recipe = recipesOf(dataset).find((one) => one.name === name);
  if (!recipe) throw new Error("Every table of a file has a recipe.");
  return recipe;
}

export function fileOf({ id, source }: StoredDataset): string {
  if (source.kind !== "duckdb") throw appError(400, msg("not-from-files"));
  return datasetPath(id, source.file);
}

/** Lets a workshop read a table of a finished database file, which it knows as `alias`. */
export async function attachTable(shop: Workshop, path: string, alias: string, table: Table): Promise<Piece> {
  await shop.run(`attach if not exists ${quoteText(path)} as ${alias} (read_only)`).catch((cause) => {
    throw shop.signal.aborted ? cause : appError(409, msg("dataset-unreadable"), { cause });
  });
  const columns = table.columns.map(
    ({ name, type, format, profile }): PieceColumn => ({
      name,
      type,
      format,
      empty: profile.blanks === table.rowCount,
      unread: profile.unread,
    }),
  );
  return { table: `${alias}.main.${quoteName(table.path?.[0] ?? table.name)}`, columns, notes: [] };
}

/** A table of the dataset as it is now. */
export async function storedPiece(shop: Workshop, dataset: StoredDataset, table: Table): Promise<Piece> {
  const piece = await attachTable(shop, fileOf(dataset), "published", table);
  return { ...piece, notes: recipeOf(dataset, table.name).notes };
}
