import type { WarehouseKind } from "./warehouse/drivers";

export const COLUMN_TYPES = ["integer", "number", "text", "boolean", "date", "datetime"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** A date is YYYY-MM-DD and a datetime ISO 8601, without a zone. An integer past 2^53 is a string. */
export type Cell = string | number | boolean | null;
export type Rows = { columns: { name: string; type: ColumnType }[]; rows: Cell[][] };
export type RunSql = (sql: string) => Promise<Rows>;

export type EngineKind = "duckdb" | WarehouseKind;

/** A table that holds a result. Its columns are c0, c1 and so on, and `columns` are their keys. */
export type Kept = { path: string[]; columns: string[]; rowCount: number };
/** A table is kept under a key for the `rows` that it was made from. `fits` judges one by its columns. */
export type Shelf = {
  find(rows: string, fits: (columns: string[]) => boolean): Promise<Kept | undefined>;
  /** Makes the table, unless one that fits has been begun meanwhile. */
  keep(rows: string, fits: (columns: string[]) => boolean, table: { columns: string[]; sql: string }): Promise<Kept>;
};

/** Runs SQL on one version of one dataset. Failures are `AppError`s, and may quote cells. */
export type Engine = {
  kind: EngineKind;
  /** Holds the whole result in memory, so the SQL must bound it. */
  run(sql: string, signal?: AbortSignal): Promise<Rows>;
  /** Gives a result of any size in batches. */
  stream(sql: string, signal?: AbortSignal): AsyncIterable<Cell[][]>;
  /** Where the data never changes: lets `work` keep results for later queries. */
  keeping?<T>(work: (shelf: Shelf) => Promise<T>, signal?: AbortSignal): Promise<T>;
};
