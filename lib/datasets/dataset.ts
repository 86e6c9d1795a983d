import type { WarehouseKind } from "@/lib/connections/drivers";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import type { Message } from "@/lib/present/messages";
import type { Meanings } from "./meanings";
import type { RowFacts } from "./row-facts";

/** A percentage is stored as a fraction, and a duration as seconds. */
export type NumberFormat = { style: "currency"; symbol: string } | { style: "percent" } | { style: "duration" };

export type ColumnSchema = {
  name: string;
  type: ColumnType;
  format?: NumberFormat;
  /** Every value of this number column has at most this many decimals, so its sums can be exact. */
  scale?: number;
};

/** Computed when a version is built. It holds cells, so it is never for the model. */
export type Profile = {
  blanks: number;
  /** How many of the blanks held something in the file that could not be read as the column's type. */
  unread?: number;
  /** Exact where `complete`, else an estimate. */
  distinct: number;
  min: Cell;
  max: Cell;
  /** The commonest values, commonest first: all of them in a column with up to `MOST_PROFILED_VALUES`. */
  values: { value: Cell; count: number }[];
  /** Whether `values` lists every value of the column. */
  complete: boolean;
  /** Of a number column, where the import has them exactly. */
  sum?: number;
  median?: number;
  /** Counts in bins of equal width from `min` to `max`, for numbers and dates. */
  histogram?: number[];
  /** Read from part of a warehouse table: good for hints, never for an answer. */
  sampled?: boolean;
};
export const MOST_PROFILED_VALUES = 200;

export type TableSchema = {
  name: string;
  rowCount: number;
  columns: ColumnSchema[];
  /** As they were found. Read them through `rowFacts`, which adds the owner's corrections. */
  facts?: RowFacts;
};
/** A dataset without its cells: all that a call may be checked against when the model is to hear of the error. */
export type DatasetSchema = { kind: Source["kind"]; tables: TableSchema[]; meanings: Meanings };

export type Column = ColumnSchema & { profile: Profile };
export type Table = Omit<TableSchema, "columns"> & {
  columns: Column[];
  /** In a large table, the sum of x * y for some pairs of number columns that have no blanks. */
  products?: { x: string; y: string; sum: number }[];
  /** In a large table, for some categories: each row is a value of `by`, its count, and the sums of the columns `of`. */
  subtotals?: { by: string; of: string[]; rows: Cell[][] }[];
  /** In a large table, about a thousand rows of the columns `of`, from all over it: points for a chart, never a figure. */
  points?: { of: string[]; rows: Cell[][] };
  /** Where a warehouse keeps it: catalogue, schema and name. */
  path?: string[];
};

export type Source =
  /** `file` lies in the dataset's folder. `recipe` is how its originals were read; only `ingest` looks inside. */
  { kind: "duckdb"; file: string; recipe: unknown } | { kind: WarehouseKind; connectionId: string };

/** Shared between requests, so never changed in place. */
export type StoredDataset = Readonly<{
  id: string;
  ownerId: string;
  name: string;
  /** Goes up whenever the data changes. */
  version: number;
  source: Source;
  tables: Table[];
  notes: Message[];
  meanings: Meanings;
  updatedAt: number;
}>;

export function schemaOf({ source, tables, meanings }: StoredDataset): DatasetSchema {
  return { kind: source.kind, tables, meanings };
}
