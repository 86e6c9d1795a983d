import { isOpen } from "@/lib/engines/duckdb/pool";
import { quoteName } from "@/lib/sql/quote";
import { LARGE_ROWS, type StoredDataset, type Table } from "./dataset";
import { engineFor } from "./engine-for";
import { datasetPath } from "./files";

const MOST_COLUMNS = 16;

/** Reads the columns that questions add up or group by into the engine's cache, which halves a first question's time. */
async function warmTables(dataset: StoredDataset, tables: Table[]): Promise<void> {
  if (dataset.source.kind !== "duckdb" || isOpen(datasetPath(dataset.id, dataset.source.file))) return;
  for (const { name, rowCount, columns } of tables) {
    const hashes = columns
      .filter(({ type, profile }) => type !== "text" || profile.distinct < rowCount / 2)
      .slice(0, MOST_COLUMNS)
      .map((column) => `max(hash(${quoteName(column.name)}))`);
    // A block holds many vectors, so a sample loads nearly all blocks and decodes few. A failure is the first question's to tell.
    const sql = `select ${["count(*)", ...hashes]} from ${quoteName(name)} tablesample system (8%)`;
    await engineFor(dataset)
      .run(sql)
      .catch(() => undefined);
  }
}

export function warmLargeTables(dataset: StoredDataset): Promise<void> {
  return warmTables(
    dataset,
    dataset.tables.filter(({ rowCount }) => rowCount >= LARGE_ROWS),
  );
}

/** Opens a dataset in the background, for someone who is about to ask. */
export function expectQuestion(dataset: StoredDataset): void {
  void warmTables(dataset, dataset.tables.slice(0, 1));
}
