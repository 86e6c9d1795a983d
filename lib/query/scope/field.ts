import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, Profile, StoredDataset } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import { quoteText } from "@/lib/engines/sql-text";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";

/** A column that a call can use: a stored one, perhaps of a related table, or a calculated one. */
export type Field = ColumnSchema & {
  sql: string;
  /** For a calculated amount: `sql` before its rounding, which a sum or an average can spare itself. */
  unrounded?: string;
  /** The table with one row for each of its values. */
  table: string;
  /** Absent for a calculated column. */
  origin?: ColumnRef;
};

export function profileOf({ tables }: StoredDataset, { origin }: Pick<Field, "origin">): Profile | undefined {
  const table = tables.find(({ name }) => name === origin?.table);
  return table?.columns.find(({ name }) => name === origin?.column)?.profile;
}

/** The profile, where it describes every row. */
export function exactProfileOf(dataset: StoredDataset, field: Pick<Field, "origin">): Profile | undefined {
  return dataset.source.kind === "duckdb" ? profileOf(dataset, field) : undefined;
}

/** `use` is the argument or function that needs the number. */
export function requireNumber(field: Field, use: string): Field {
  if (isNumeric(field)) return field;
  throw badInput(msg("needs-number-column", { use, column: field.name, type: field.type }));
}

export function requireTime(field: Field, use: string): Field {
  if (isTemporal(field)) return field;
  throw badInput(msg("needs-date-column", { use, column: field.name, type: field.type }));
}

export function literal(cell: Exclude<Cell, null>, type: ColumnType): string {
  if (typeof cell !== "string") return String(cell);
  if (type === "date" && cell.length === 10) return `date ${quoteText(cell)}`;
  if (isTemporal({ type })) return `timestamp ${quoteText(cell.replace("T", " "))}`;
  return type === "integer" && /^-?\d+$/.test(cell) ? cell : quoteText(cell);
}

/** Whether a field can be blank in rows of `table`. One of another table can, where a row has no match there. */
export function mayBeBlank(dataset: StoredDataset, table: { name: string }, field: Field): boolean {
  return field.table !== table.name || exactProfileOf(dataset, field)?.blanks !== 0;
}
