import type { Cell, ColumnType } from "@/lib/engines/engine";

/** Where a warehouse is and who signs in. `database` is PostgreSQL's database or Trino's catalogue. */
export type Address = { host: string; port: number; database: string; user: string; tls: boolean; password?: string };

export type SourceColumn = {
  name: string;
  type: ColumnType;
  scale?: number;
  /** SQL that gives a column of an unusual type the usual one; null for a type that can't be asked about. */
  readAs?: string | null;
};
export type Batch = { columns: SourceColumn[]; rows: Cell[][] };
export type Ask = (sql: string) => Promise<Cell[][]>;

/** What one kind of warehouse does in its own way. */
export type Driver = {
  /**
   * Runs one read-only statement, and cancels it on the server when `signal` aborts or the reader leaves.
   * A `paged` result is fetched only as fast as it is read.
   */
  read(address: Address, sql: string, options: { signal: AbortSignal; paged: boolean }): AsyncGenerator<Batch>;
  /** The engine's own guess at a table's rows, which reads none of them. */
  estimateRows(ask: Ask, table: string): Promise<number>;
};

export const CONNECT_SECONDS = 8;
/** The server's own time limit is this much later than ours, for when we can't reach it to cancel. */
export const GRACE_SECONDS = 5;

/** By way of text, so that a 32-bit 0.1 stays 0.1. */
export function widenedSql(column: string): string {
  return `cast(cast(${column} as varchar) as double precision)`;
}
