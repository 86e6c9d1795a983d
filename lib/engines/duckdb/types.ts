import type { ColumnType } from "../engine";

/** The DuckDB type in which a dataset stores each of ours. */
export const STORED_AS: Record<ColumnType, string> = {
  integer: "bigint",
  number: "double",
  text: "varchar",
  boolean: "boolean",
  date: "date",
  datetime: "timestamp",
};
