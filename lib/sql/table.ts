import type { StoredDataset } from "@/lib/datasets/dataset";
import { dialectOf } from "./dialects";
import { storedSql } from "./stored";

/** A dataset's table for the FROM clause of SQL that is the same on every engine. */
export function tableSql({ tables, source }: StoredDataset, name: string): string {
  const [table, dialect] = [tables.find((one) => one.name === name), dialectOf(source.kind)];
  if (!table?.path) return dialect.name(name);
  const read = new Set(table.columns.map((column) => column.name));
  return `${storedSql({ table, read }, dialect)} as ${dialect.name(name)}`;
}
