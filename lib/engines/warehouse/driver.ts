import type { ColumnSchema } from "@/lib/datasets/dataset";
import type { Cell } from "../engine";

/** Where a warehouse is and who signs in. `database` is Trino's catalogue. */
export type Address = { host: string; port: number; database: string; user: string; tls: boolean; password?: string };

export type SourceColumn = ColumnSchema & {
  /** SQL that gives a column of an unusual type the usual one; null for a type that can't be asked about. */
  readAs?: string | null;
  /** SQL that is true of the type's ordinary values. The others (NaN, infinity, a zero date) are read as blanks. */
  keepIf?: string;
};
export type Reading = Omit<SourceColumn, "name">;
export type Batch = { columns: SourceColumn[]; rows: Cell[][] };
export type Ask = (sql: string) => Promise<Cell[][]>;

/** What the connection dialog needs to know of a kind of warehouse. */
export type Product = { label: string; ports: { plain: number; tls: number }; holder: "database" | "catalog" };

/** What one kind of warehouse does in its own way. */
export type Driver = {
  product: Product;
  /**
   * Runs one read-only statement, and cancels it on the server when `signal` aborts or the reader leaves.
   * A `paged` result is fetched only as fast as it is read.
   */
  read(address: Address, sql: string, options: { signal: AbortSignal; paged: boolean }): AsyncGenerator<Batch>;
  /** A query for the `table_schema` and `table_name` of all that the user may read, but for the system's own. */
  tablesSql: string;
  /** The engine's own guess at a table's rows, which reads none of them. */
  estimateRows(ask: Ask, table: string): Promise<number>;
};

export const CONNECT_SECONDS = 8;
/** The server's own time limit is this much later than ours, for when we can't reach it to cancel. */
export const GRACE_SECONDS = 5;
/** How long a server waits for a download's reader. */
export const IDLE_SECONDS = 300;
export const PAGE_ROWS = 5000;

/** By way of text, so that a 32-bit 0.1 stays 0.1. */
export function widenedSql(column: string): string {
  return `cast(cast(${column} as varchar) as double precision)`;
}

export function duration(secondsSql: string): Reading {
  return { type: "number", format: { style: "duration" }, readAs: secondsSql };
}
