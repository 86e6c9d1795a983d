import type { Cell, ColumnType } from "@/lib/engines/engine";
import type { WarehouseKind } from "@/lib/engines/warehouse/drivers";
import type { CleanStep, Filter } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import type { Meanings } from "./meanings";
import type { RowFacts } from "./row-facts";

/** A percentage is stored as a fraction, and a duration as seconds. */
/** A `percent` is a fraction, and `hundredths` a number of percent. */
export type NumberFormat =
  { style: "currency"; symbol: string } | { style: "percent" } | { style: "hundredths" } | { style: "duration" };

export type ColumnSchema = {
  name: string;
  type: ColumnType;
  format?: NumberFormat;
  /** Every value of this number column has at most this many decimals, so its sums can be exact. */
  scale?: number;
  /** For a warehouse column of an unusual type: the SQL that reads it as a usual one. */
  readAs?: string | null;
  /** The test that leaves out its values that are no number or date, such as NaN. */
  keepIf?: string;
  /** The stored table does not hold it as it is: a formula or a call gives it. */
  computed?: true;
  /** It is one of `meanings.columns`. */
  saved?: true;
  /** Its formula is of amounts that repeat on each line of this column's values, so it repeats too. */
  repeatsPer?: string;
  /** Its name came with a result's rows, and in a pivot is a cell. */
  namedBy?: "cell" | "run";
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
  /** Counts in bins of equal width from `min` to `max`, for numbers and dates. */
  histogram?: number[];
  /** Read from part of a warehouse table: good for hints, never for an answer. */
  sampled?: boolean;
};
export const MOST_PROFILED_VALUES = 200;
/** From so many rows on, reading a table takes longer than the rest of a request. */
export const LARGE_ROWS = 500_000;

export type TableSchema = {
  name: string;
  rowCount: number;
  columns: ColumnSchema[];
  /** As they were found. Read them through `rowFacts`, which adds the owner's corrections. */
  facts?: RowFacts;
  /** Where a warehouse keeps it: catalogue, schema and name. */
  path?: string[];
  /** On a warehouse, what is read in its place once it is cleaned. It holds values, so it is never for the model. */
  query?: string;
  /** It is one of `meanings.tables`. */
  saved?: true;
};
/** A dataset without its cells: all that a call may be checked against when the model is to hear of the error. */
export type DatasetSchema = { kind: Source["kind"]; tables: TableSchema[]; meanings: Meanings; within?: Within };

/** A board's filter, which attaches to each table that a call reads. `report` hears how each takes it. */
export type Within = {
  period?: string;
  categories: { column: string; values: (string | boolean)[] }[];
  report?(followed: Followed): void;
  /** Each saved table under this filter, with and without its period, and how the tables that it reads took it. */
  saved?: Map<string, Record<"inPeriod" | "timeless", { table: TableSchema; followed: Followed[] }>>;
};
export type Followed = {
  table: string;
  period?: "board" | "own";
  columns: string[];
  lacking: string[];
  filters?: Filter[];
};

export type Column = ColumnSchema & { profile: Profile };
export type Table = Omit<TableSchema, "columns"> & {
  columns: Column[];
  cleaning?: Cleaning;
};

/** The steps that made a table from its `source`, and those that were `skipped`, by place. They hold values. */
export type Cleaning = { source: Table; steps: CleanStep[]; skipped: { at: number; problem: Message }[] };

export type Source =
  /** `file` lies in the dataset's folder. `recipe` is how its originals were read; only `ingest` looks inside. */
  { kind: "duckdb"; file: string; recipe: unknown } | { kind: WarehouseKind; connectionId: string };

/** A saved table or column that the data no longer gives. */
export type Unusable = { table: string; column?: string; problem: Message };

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
  /** Where `tables` include what was saved: the dataset without it, and what had to be left out. */
  stored?: StoredDataset;
  unusable?: Unusable[];
}>;

/** The dataset with only what its files or its warehouse hold. */
export function storedOf(dataset: StoredDataset): StoredDataset {
  return dataset.stored ?? dataset;
}

export function schemaOf({ source, tables, meanings }: StoredDataset): DatasetSchema {
  return { kind: source.kind, tables, meanings };
}
