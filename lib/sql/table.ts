import type { StoredDataset } from "@/lib/datasets/dataset";
import { dialectOf } from "./dialects";
import { tableSql as storedSql } from "./print";

export function tableSql({ tables, source }: StoredDataset, name: string): string {
  const [table, dialect] = [tables.find((one) => one.name === name), dialectOf(source.kind)];
  return table?.path ? `${storedSql(table, dialect)} as ${dialect.name(name)}` : dialect.name(name);
}
