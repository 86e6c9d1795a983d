import { badInput } from "@/lib/base/errors";
import type { Profile, StoredDataset } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";
import type { Expr } from "@/lib/tree/expr";

/** What a step's column was in the step's own result: a period, a bin or an aggregate. */
export type FieldStyle = Pick<
  ComputedColumn,
  "grain" | "fiscalStart" | "binWidth" | "tails" | "label" | "fn" | "source"
>;

/** An expression that a call can name: a column of a table or a step, or a calculated one. */
export type Field = Expr & {
  name: string;
  /** The table with one row for each of its values. */
  table: string;
  /** The stored column that its values are drawn from. */
  origin?: ColumnRef;
  /** It is that column itself, so the column's profile describes its rows. */
  stored?: boolean;
  style?: FieldStyle;
  /** Its cells are lists, which are grouped and filtered by item. */
  separator?: string;
  /** Its labels in their order. They are cells, so no error may quote them. */
  labels?: string[];
};

export function profileOf({ tables }: StoredDataset, { origin }: Pick<Field, "origin">): Profile | undefined {
  const table = tables.find(({ name }) => name === origin?.table);
  return table?.columns.find(({ name }) => name === origin?.column)?.profile;
}

/** The profile, where it describes every row. */
export function exactProfileOf(dataset: StoredDataset, field: Pick<Field, "origin" | "stored">): Profile | undefined {
  const profile = dataset.source.kind === "duckdb" && field.stored ? profileOf(dataset, field) : undefined;
  return profile?.sampled ? undefined : profile;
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

/** Whether a field can be blank in rows of `table`. One of another table can, where a row has no match there. */
export function mayBeBlank(dataset: StoredDataset, table: { name: string }, field: Field): boolean {
  return field.table !== table.name || exactProfileOf(dataset, field)?.blanks !== 0;
}

/** The field as a column of a result. */
export function resultColumn({ name, type, format, origin, style, labels }: Field): ComputedColumn {
  return { name, type, format, source: origin?.column ?? name, labels, ...style };
}
